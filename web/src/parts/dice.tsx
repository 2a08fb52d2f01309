// The pips of each face, as places in a grid of three by three.
const PIPS = new Map(
  ["4", "26", "246", "0268", "02468", "023568"].map((places, i) => [String(i + 1), places]),
);

/** A face from 1 to 6 has pips unless `asText`. */
export function Die({ face, asText = false }: { face: string; asText?: boolean }) {
  const pips = asText ? undefined : PIPS.get(face);
  if (pips === undefined) return <span class="die written">{face}</span>;
  return (
    <svg class={`die pips${face}`} viewBox="0 0 40 40" role="img" aria-label={face}>
      {Array.from(pips, Number).map((place) => (
        <circle
          key={place}
          cx={10.5 + 9.5 * (place % 3)}
          cy={10.5 + 9.5 * Math.floor(place / 3)}
          r={face === "1" ? 7.5 : face === "4" ? 4.6 : 3.7}
        />
      ))}
    </svg>
  );
}

export const havePips = (faces: string[]): boolean =>
  faces.length === PIPS.size && faces.every((face) => PIPS.has(face));

/** `shown` is a throw as the engine's JSON writes it, of a pool that has these `faces`. */
export function Throw({ shown, faces }: { shown: string; faces: string[] }) {
  const dice = havePips(faces) && /^\d+$/.test(shown) ? Array.from(shown) : shown.split(" ");
  return (
    <span class="throw">
      {dice.every((face) => faces.includes(face))
        ? dice.map((face, i) => <Die key={i} face={face} asText={!havePips(faces)} />)
        : shown}
    </span>
  );
}
