// Every game that can be opened, and the way in for files.
import { useState } from "preact/hooks";
import { stem } from "../games";
import { usePage } from "../page";
import { Field } from "../parts/fields";
import { Icon } from "../parts/icon";
import { Prose } from "../parts/messages";
import { OpenFile } from "../parts/open_file";
import { useShelves } from "../shelves";

export function Gallery() {
  const { say, open, mine } = usePage();
  const [search, setSearch] = useState("");
  const shelves = useShelves()
    .map(({ name, entries }) => ({
      name,
      entries: entries.filter(({ file, title }) =>
        `${file.name} ${title} ${file.text}`.toLowerCase().includes(search.trim().toLowerCase()),
      ),
    }))
    .filter(({ entries }) => entries.length > 0);
  const remove = (name: string) => {
    if (confirm(say("confirmDelete", name))) mine.put(name);
  };
  return (
    <>
      <div class="toolbar">
        <Field
          label={say("search")}
          example={say("search")}
          hidesLabel
          value={search}
          onChange={setSearch}
        />
        <button
          class="main"
          onClick={() => open({ name: "game.rules", text: say("newText"), parents: [] }, true)}
        >
          {say("newGame")}
        </button>
        <OpenFile />
      </div>
      {shelves.length === 0 && search !== "" && <p>{say("nothingFound")}</p>}
      {shelves.map(({ name, entries }) => (
        <section key={name}>
          <h2>{say(name)}</h2>
          <ul class="shelf">
            {entries.map(({ file, title, summary }) => (
              <li key={file.name}>
                <button class="card" onClick={() => open(file)}>
                  <b>{title}</b>
                  <span>
                    <Prose text={summary} />
                  </span>
                  {title !== stem(file.name) && <small>{stem(file.name)}</small>}
                </button>
                {name === "myGames" && (
                  <button
                    class="round"
                    aria-label={say("deleteGame", title)}
                    onClick={() => remove(file.name)}
                  >
                    <Icon name="cross" />
                  </button>
                )}
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
