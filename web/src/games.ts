// A game here is a rule file together with its "parents": the files that it extends or uses as
// dice. So it can be kept or sent alone. The shipped files are left out, since the engine has them
// and they never change.
import { contents } from "./contents";
import type { Game, RuleFile } from "./saved/formats";

export const stem = (fileName: string): string => fileName.replace(/\.[^.]*$/, "");

const NAMES_A_FILE = /(?:\bextends|\bgame\s*[(（])\s*["“](?:\.\/)?(.+?)["”]/gi;

const namedFiles = ({ text }: RuleFile) =>
  Array.from(text.replace(/^\s*[#＃].*/gm, "").matchAll(NAMES_A_FILE), (match) => match[1]);

/** Of `others` with the same name, the first is taken. */
export function withParents(file: RuleFile, others: RuleFile[]): Game {
  const files = [file];
  // The loop also goes over what it adds.
  for (const child of files) {
    for (const wanted of namedFiles(child)) {
      const isWanted = ({ name }: RuleFile) => name === wanted;
      const found = files.some(isWanted) ? undefined : others.find(isWanted);
      if (found) files.push({ name: found.name, text: found.text });
    }
  }
  return { ...file, parents: files.slice(1) };
}

export const shippedGames = contents.shipped.map((file) => withParents(file, []));
export const exampleGames = contents.examples.map((file) => withParents(file, contents.examples));

export const galleryGame = (name: string): Game | undefined =>
  [...shippedGames, ...exampleGames].find((game) => stem(game.name) === stem(name));

export const openingGame = galleryGame(contents.opening) as Game;

export const isSameGame = (a: RuleFile, b: RuleFile): boolean =>
  a.name === b.name && a.text === b.text;

/** A game after an edit. A file that it newly names is copied from `mine` or the examples. */
export function rewritten({ parents }: Game, file: RuleFile, mine: Game[]): Game {
  const offered = [...mine, ...mine.flatMap((game) => game.parents), ...contents.examples].filter(
    ({ name }) => !shippedGames.some((game) => game.name === name),
  );
  const game = withParents(file, [...parents, ...offered]);
  // A name may be only half retyped, so a parent that could not be found again stays.
  const others = [...game.parents, ...mine, ...contents.examples];
  const irreplaceable = parents.filter(
    (parent) => !others.some((other) => isSameGame(other, parent)),
  );
  return { ...game, parents: [...game.parents, ...irreplaceable] };
}

/** `wanted`, or if that is taken the same with a number. */
export function freeName(wanted: string, taken: RuleFile[]): string {
  let name = wanted;
  for (let n = 2; taken.some((file) => file.name === name); n++) {
    name = `${stem(wanted).slice(0, 200)}-${n}.rules`;
  }
  return name;
}

export function variantOf(base: Game, name: string, lines: string[]): Game {
  const { parents, ...file } = base;
  const files = shippedGames.some((game) => isSameGame(game, base)) ? [] : [file, ...parents];
  const text = [`extends ${quoted(base.name)}`, ...lines, ""].join("\n");
  return { name: freeName(name, files), text, parents: files };
}

/** A text, as a rule file writes it. */
export const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;
