// A game here is a rule file together with the files that it extends, so it can be kept or sent
// alone. The shipped files are left out, since the engine has them and they never change.
import { contents } from "./contents";
import type { Game, RuleFile } from "./saved/formats";

export const stem = (fileName: string): string => fileName.replace(/\.[^.]*$/, "");

export function withParents(file: RuleFile, others: RuleFile[]): Game {
  const wanted = /^\s*extends\s*["“](?:\.\/)?(.+?)["”]/im.exec(file.text)?.[1];
  const parent = others.find((other) => other !== file && other.name === wanted);
  const rest = others.filter((other) => other !== file);
  return { ...file, parents: parent ? [parent, ...withParents(parent, rest).parents] : [] };
}

export const shippedGames = contents.shipped.map((file) => withParents(file, []));
export const exampleGames = contents.examples.map((file) => withParents(file, contents.examples));

export const galleryGame = (name: string): Game | undefined =>
  [...shippedGames, ...exampleGames].find((game) => stem(game.name) === stem(name));

export const openingGame = galleryGame(contents.opening) as Game;

export const isSameGame = (a: Game, b: Game): boolean => a.name === b.name && a.text === b.text;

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
