import { useRef, useState } from "preact/hooks";
import { usePage } from "../page";
import { ENCODINGS, MOST_FILE_BYTES, readGames } from "../saved/files";

/** A game is opened together with the files that it extends or uses as dice. */
export function OpenFile() {
  const { say, open } = usePage();
  const chooser = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<{ words: string; unread?: File[] }>();

  const read = (files: File[], encoding: string) => {
    const large = files.find(({ size }) => size > MOST_FILE_BYTES);
    setProblem(large && { words: say("fileTooLarge", large.name) });
    if (large) return;
    readGames(files, encoding).then(
      (games) => games.forEach((game) => open(game, true)),
      () => setProblem({ words: say("notInEncoding", encoding), unread: files }),
    );
  };
  return (
    <>
      <button onClick={() => chooser.current?.click()}>{say("openFile")}</button>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          read(Array.from(currentTarget.files ?? []), "UTF-8");
          currentTarget.value = "";
        }}
      />
      {problem && (
        <p class="alert" role="alert">
          {problem.words}
          {problem.unread &&
            ENCODINGS.map((encoding) => (
              <button key={encoding} onClick={() => read(problem.unread ?? [], encoding)}>
                {encoding}
              </button>
            ))}
        </p>
      )}
    </>
  );
}
