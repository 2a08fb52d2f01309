// The referee's score, laid out to be read at arm's length.
import type { Copies, Score, ScoredThrow } from "../engine/documents";
import { usePage } from "../page";
import { Throw } from "../parts/dice";
import { Fold } from "../parts/fields";

const copiesText = ({ name, count }: Copies) =>
  Math.abs(count) === 1 ? name : `${name} × ${Math.abs(count)}`;

/** The exact number "25/2" as 12.5; one with no short decimal stays a fraction. */
function moneyText(exact: string): string {
  const [top = 0, bottom = 1] = exact.split("/").map(Number);
  return 10_000 % bottom === 0 && Math.abs(top) < 1e11 ? String(top / bottom) : exact;
}

function Chips({ prizes }: { prizes: Copies[] }) {
  return (
    <>
      {prizes.map((prize) => (
        <span key={prize.name} class="chip">
          {copiesText(prize)}
        </span>
      ))}
    </>
  );
}

export function Verdict({ thrown, faces }: { thrown?: ScoredThrow; faces: string[] }) {
  const { say } = usePage();
  if (!thrown) return <p>{say("firstThrow")}</p>;
  return (
    <>
      {thrown.throw !== null && <Throw shown={thrown.throw} faces={faces} />}
      <strong>{thrown.throw === null ? say("voidThrow") : thrown.category}</strong>
      <p>
        <b>{thrown.player}</b> {say(thrown.earned.length > 0 ? "wins" : "winsNothing")}{" "}
        <Chips prizes={thrown.earned} />
      </p>
      {thrown.others.length > 0 && (
        <small>
          {thrown.others
            .map((move) =>
              say(move.count < 0 ? "takenFrom" : "givenTo", move.player, copiesText(move)),
            )
            .join(" · ")}
        </small>
      )}
    </>
  );
}

function History({ score, faces }: { score: Score; faces: string[] }) {
  return (
    <ol class="history" reversed>
      {[...score.throws].reverse().map((thrown, i) => (
        <li key={i}>
          <Verdict thrown={thrown} faces={faces} />
        </li>
      ))}
    </ol>
  );
}

export function Scoreboard({ score, faces }: { score: Score; faces: string[] }) {
  const { say } = usePage();
  const hasWorth = score.players.some(({ worth }) => worth !== "0");
  return (
    <>
      {score.leaders.map((leader) => (
        <p key={leader.name} class="card leader">
          <b>{say(score.over ? "hasWon" : "leads", leader.name, leader.player)}</b>
          <span>
            <Throw shown={leader.throw} faces={faces} /> {leader.category}
          </span>
        </p>
      ))}
      <h2>{say("left")}</h2>
      {score.left.length === 0 && <p class="aside">{say("noneLeft")}</p>}
      <ul class="left">
        {score.left.map(({ name, count }) => (
          <li key={name} class="card">
            <b>{count}</b> {name}
          </li>
        ))}
      </ul>
      <h2>
        {say("standings")} <small>{score.game}</small>
      </h2>
      <table class="standings">
        <tbody>
          {score.players.map(({ name, prizes, worth }) => (
            <tr key={name} aria-current={name === score.next}>
              <th scope="row">{name}</th>
              <td>
                <Chips prizes={prizes} />
              </td>
              {hasWorth && <td>{moneyText(worth)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <Fold summary={say("history", score.throws.length)}>
        <History score={score} faces={faces} />
      </Fold>
    </>
  );
}
