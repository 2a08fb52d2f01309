// A table in play. Its whole state is the referee's log, which the engine replays at each throw.
import { useMemo, useRef, useState } from "preact/hooks";
import { documentOf } from "../engine/documents";
import type { Answer, Job } from "../engine/protocol";
import { jsonJob, useAnswer } from "../engine/use_answer";
import { stem } from "../games";
import { usePage } from "../page";
import { Exports, Status } from "../parts/answer";
import { Die, havePips } from "../parts/dice";
import { Field } from "../parts/fields";
import { Messages } from "../parts/messages";
import { download } from "../saved/files";
import type { Table } from "../saved/formats";
import { Scoreboard, Verdict } from "./scoreboard";

const logText = ({ log }: Table) => log.join("\n") + "\n";

export const refereeJob = (table: Table): Job =>
  jsonJob("referee", [table.game], { "log-text": logText(table) });

interface Props {
  table: Table;
  setTable: (table: Table) => void;
  onLeave: () => void;
}

export function Referee({ table, setTable, onLeave }: Props) {
  const { say, engine, inLanguage } = usePage();
  const scoring = useAnswer(refereeJob(table));
  const score = useMemo(() => documentOf("referee", scoring.lastGood), [scoring.lastGood]);
  const seats = score && { players: String(score.players.length) };
  const outlining = useAnswer(seats && jsonJob("outline", [table.game], seats));
  const outline = documentOf("outline", outlining.answer);
  const faces = outline?.faces.map(({ face }) => face) ?? [];
  const dice = faces.length > 0 ? (outline?.dice ?? 0) : 0;
  const [tapped, setTapped] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const [thrower, setThrower] = useState(""); // if it is not the next in turn
  const [refusal, setRefusal] = useState<Answer>();

  // Changes wait their turn, so that quick taps cannot overtake each other.
  const queue = useRef(Promise.resolve());
  const latest = useRef(table);
  latest.current = table;
  const changeLog = (change: (log: string[]) => Promise<string[]> | string[]) => {
    setTapped([]);
    setThrower("");
    setRefusal(undefined);
    queue.current = queue.current.then(async () => {
      const changed = { ...latest.current, log: await change(latest.current.log) };
      setTable((latest.current = changed));
    });
  };
  const ask = async (job: Job) => {
    const answer = await engine.ask(inLanguage(job));
    if (answer.output === undefined) setRefusal(answer);
    return answer;
  };
  // A throw joins the log only if the referee accepts it.
  const withThrow = async (log: string[], shown: string) => {
    const longer = [...log, thrower ? `${thrower}: ${shown}` : shown];
    const { output } = await ask(refereeJob({ ...table, log: longer }));
    if (output !== undefined) setTyped("");
    return output === undefined ? log : longer;
  };
  const record = (shown: string) => changeLog((log) => withThrow(log, shown));
  const throwForMe = () =>
    changeLog(async (log) => {
      const answer = await ask(jsonJob("simulate", [table.game], { ...seats, throws: "1" }));
      const shown = documentOf("simulate", answer)?.throw;
      return shown ? withThrow(log, shown) : log;
    });
  const tap = (face: string) =>
    tapped.length + 1 < dice ? setTapped([...tapped, face]) : record([...tapped, face].join(" "));
  const undo = () =>
    tapped.length > 0
      ? setTapped(tapped.slice(0, -1))
      : changeLog((log) => log.slice(0, Math.max(log.length - 1, 1)));

  return (
    <div class="columns">
      <section class="play" aria-label={say("table")}>
        <div class="bowl" aria-live="polite">
          {tapped.length > 0 ? (
            <span class="throw">
              {Array.from({ length: dice }, (_, i) => (
                <Die key={i} face={tapped[i] ?? ""} asText={!havePips(faces)} />
              ))}
            </span>
          ) : (
            score && <Verdict thrown={score.throws[score.throws.length - 1]} faces={faces} />
          )}
        </div>
        <Messages answer={refusal ?? (scoring.answer?.output ? undefined : scoring.answer)} />
        {!score && <Status asking={scoring} />}
        {score?.over && <h2 class="turn">{say("gameOver")}</h2>}
        {score && !score.over && (
          <>
            <label class="turn">
              {say("toThrow")}
              <select
                value={thrower || (score.next ?? "")}
                onChange={(e) => setThrower(e.currentTarget.value)}
              >
                {score.players.map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
            {score.throws_left !== null && (
              <p class="turn overtime">{say("throwsLeft", score.throws_left)}</p>
            )}
            {dice > 0 && (
              <div class="pad" role="group" aria-label={say("faces")}>
                {faces.map((face) => (
                  <button key={face} onClick={() => tap(face)}>
                    <Die face={face} asText={!havePips(faces)} />
                  </button>
                ))}
              </div>
            )}
            {dice === 0 && outlining.answer && (
              <form
                class="toolbar"
                onSubmit={(event) => {
                  event.preventDefault();
                  if (typed.trim()) record(typed);
                }}
              >
                <Field label={say("typedThrow")} value={typed} onChange={setTyped} />
                <button class="main">{say("record")}</button>
              </form>
            )}
          </>
        )}
        <div class="toolbar even">
          <button disabled={tapped.length === 0 && table.log.length < 2} onClick={undo}>
            {say("undo")}
          </button>
          <button disabled={score?.over} onClick={() => record("-")}>
            {say("voidThrow")}
          </button>
          <button class="main" disabled={score?.over} onClick={throwForMe}>
            {say("throwForMe")}
          </button>
        </div>
      </section>
      <section aria-label={say("standings")}>
        {score && <Scoreboard score={score} faces={faces} />}
        <div class="toolbar">
          <button onClick={onLeave}>{say("newTable")}</button>
          <button onClick={() => download(`${stem(table.game.name)}.log`, logText(table))}>
            {say("saveLog")}
          </button>
        </div>
        <Exports job={refereeJob(table)} />
      </section>
    </div>
  );
}
