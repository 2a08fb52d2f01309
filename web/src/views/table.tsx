// At the table: seating the players, and then the referee.
import { useState } from "preact/hooks";
import { optional } from "valibot";
import { documentOf } from "../engine/documents";
import type { Answer } from "../engine/protocol";
import { usePage } from "../page";
import { Field, GamePicker } from "../parts/fields";
import { Messages } from "../parts/messages";
import { type Seating, Table } from "../saved/formats";
import { useStored } from "../saved/storage";
import { Referee, refereeJob } from "./referee";

interface Props {
  seating: Seating;
  setSeating: (seating: Seating) => void;
  /** Whether a new table is wanted, though one is in play. */
  isSeating: boolean;
  setIsSeating: (isSeating: boolean) => void;
}

export function AtTheTable({ seating, setSeating, isSeating, setIsSeating }: Props) {
  const { say, engine, inLanguage } = usePage();
  const [table, setTable] = useStored("table", optional(Table), undefined);
  const [refusal, setRefusal] = useState<Answer>();
  if (table && !isSeating) {
    return <Referee table={table} setTable={setTable} onLeave={() => setIsSeating(true)} />;
  }

  const start = async () => {
    // In a log, # would hide the names that follow it.
    const names = seating.names.replace(/[#＃]/g, " ").trim();
    const fresh = { game: seating.game, log: [names && `players ${names}`] };
    const answer = await engine.ask(inLanguage(refereeJob(fresh)));
    const isRefused = documentOf("referee", answer) === undefined;
    setRefusal(isRefused ? answer : undefined);
    if (isRefused || (table && table.log.length > 1 && !confirm(say("confirmNewTable")))) return;
    setTable(fresh);
    setIsSeating(false);
  };
  return (
    <form
      class="card seating"
      onSubmit={(event) => {
        event.preventDefault();
        void start();
      }}
    >
      <h2>{say("newTable")}</h2>
      <GamePicker
        label={say("rules")}
        game={seating.game}
        onChange={(game) => setSeating({ ...seating, game })}
      />
      <Field
        label={say("names")}
        example={say("namesExample")}
        value={seating.names}
        onChange={(names) => setSeating({ ...seating, names })}
      />
      <p class="aside">{say("numberedSeats")}</p>
      <Messages answer={refusal} />
      <div class="toolbar">
        <button class="main">{say("start")}</button>
        {table && (
          <button type="button" onClick={() => setIsSeating(false)}>
            {say("backToTable")}
          </button>
        )}
      </div>
    </form>
  );
}
