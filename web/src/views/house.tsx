// House rules without code: the form, the lines that it writes, and what they change.
import { useRef, useState } from "preact/hooks";
import { documentOf } from "../engine/documents";
import type { Job } from "../engine/protocol";
import { jsonJob, useAnswer } from "../engine/use_answer";
import { openingGame, quoted, variantOf } from "../games";
import { usePage } from "../page";
import { AnswerView, Exports } from "../parts/answer";
import { Messages } from "../parts/messages";
import { Share } from "../parts/share";
import { type Game, House } from "../saved/formats";
import { enquiryAbout } from "../saved/link";
import { useStored } from "../saved/storage";
import { HouseForm } from "./house_form";
import { changeLines, settingLines } from "./house_lines";

const FILE = "house.rules";
const TYPING_MILLISECONDS = 250;
// Enough for a figure within a percent or so, while one waits.
const SIMULATED_TABLES = "20000";

const unchanged = (base: Game): House => ({ base, customs: [], fields: {}, order: [] });

function useOutline(game: Game) {
  return documentOf("outline", useAnswer(jsonJob("outline", [game])).lastGood);
}

export function HouseRules() {
  const [house, setHouse] = useStored("house", House, unchanged(openingGame));
  const { say, open, play } = usePage();
  const result = useRef<HTMLElement>(null);
  const [isSharing, setIsSharing] = useState(false);
  const settings = settingLines(house, useOutline(house.base));
  const outline = useOutline(variantOf(house.base, FILE, settings));
  const lines = [...settings, ...(outline ? changeLines(house, outline) : [])];
  const title = house.fields.title?.trim() || say("houseTitle");
  const game = variantOf(house.base, FILE, [`game ${quoted(title)}`, ...lines]);

  const isChanged = lines.length > 0;
  const hasPrizes = outline !== undefined && outline.prizes.length > 0;
  const comparison = (question: string): Job => ({
    question,
    games: [house.base, game],
    options: { format: "html", games: SIMULATED_TABLES, seed: "1" },
  });
  const odds = useAnswer(isChanged ? comparison("compare") : undefined, TYPING_MILLISECONDS);
  const tables = useAnswer(
    isChanged && hasPrizes ? comparison("compare-table") : undefined,
    TYPING_MILLISECONDS,
  );
  const { answer } = hasPrizes && tables.answer?.output === undefined ? tables : odds;
  const isFaulty = isChanged && odds.state === "answered" && odds.answer?.output === undefined;

  return (
    <div class="columns">
      <HouseForm
        house={house}
        outline={outline}
        onChange={(changed) => setHouse({ ...house, ...changed })}
      >
        {isChanged && (
          <button class="main jump" onClick={() => result.current?.scrollIntoView()}>
            {say(isFaulty ? "seeFault" : "seeChanges", lines.length)}
          </button>
        )}
      </HouseForm>
      <section class="result" ref={result}>
        <h2>{say("yourLines")}</h2>
        <pre class="card lines">
          {game.text
            .trimEnd()
            .split("\n")
            .map((line, i) => (
              <span key={i}>{line + "\n"}</span>
            ))}
        </pre>
        {isChanged && <Messages answer={answer} file={game.name} />}
        <div class="toolbar">
          <Exports
            job={{ question: "sheet", games: [game], options: {} }}
            printLabel={say("printSheet")}
          />
          {hasPrizes && (
            <button disabled={isFaulty} onClick={() => play(game)}>
              {say("keepScore")}
            </button>
          )}
          <button aria-expanded={isSharing} onClick={() => setIsSharing(!isSharing)}>
            {say("share")}
          </button>
          <button onClick={() => open(game, true)}>{say("openInEditor")}</button>
          <button
            disabled={!isChanged}
            onClick={() => {
              if (confirm(say("confirmStartOver"))) setHouse(unchanged(house.base));
            }}
          >
            {say("startOver")}
          </button>
        </div>
        {isSharing && <Share enquiry={{ ...enquiryAbout(game), question: "sheet" }} />}
        <h2>{say("whatChanges")}</h2>
        {(!isChanged || isFaulty) && (
          <p class="aside">{say(isFaulty ? "mendFirst" : "noChange")}</p>
        )}
        {isChanged && hasPrizes && <AnswerView asking={tables} sections={3} />}
        {isChanged && <AnswerView asking={odds} sections={hasPrizes ? 0 : 1} />}
      </section>
    </div>
  );
}
