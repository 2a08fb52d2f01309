// The games that the page can offer, with their titles and summaries as the engine reads them.
import { documentOf } from "./engine/documents";
import { jsonJob, useAnswer } from "./engine/use_answer";
import { exampleGames, shippedGames, stem } from "./games";
import { usePage } from "./page";
import type { Game, RuleFile } from "./saved/formats";
import type { Word } from "./words";

export interface Entry<File> {
  file: File;
  title: string;
  summary: string;
}

export function useEntries<File extends RuleFile>(files: File[]): Entry<File>[] {
  const { say } = usePage();
  const { answer } = useAnswer({ ...jsonJob("list", [], { folder: "." }), folder: files });
  const listed = documentOf("list", answer)?.rules ?? [];
  return listed.flatMap(({ name, title, summary, summary_zh }) => {
    const file = files.find((file) => stem(file.name) === name);
    return file ? [{ file, title, summary: say([summary ?? "", summary_zh ?? ""]) }] : [];
  });
}

export interface Shelf {
  name: Word;
  entries: Entry<Game>[];
}

export function useShelves(): Shelf[] {
  // These may not even parse, so they go by their names.
  const mine = usePage().mine.games.map((file) => ({
    file,
    title: stem(file.name),
    summary: /^\s*game\s*["“](.*?)["”]/im.exec(file.text)?.[1] ?? "",
  }));
  return [
    { name: "myGames", entries: mine },
    { name: "shippedGames", entries: useEntries(shippedGames) },
    { name: "examples", entries: useEntries(exampleGames) },
  ];
}
