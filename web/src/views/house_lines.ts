// From the form of house rules to the lines of a variant.
import { isPlainLabel } from "../editor/vocabulary";
import type { Outline } from "../engine/documents";
import { quoted } from "../games";
import type { House, RuleFile } from "../saved/formats";

const labelled = (name: string) => (isPlainLabel(name) ? name : quoted(name));

/** A custom is a variant of its own; these are the lines that say what it changes. */
export const customLines = ({ text }: RuleFile): string[] =>
  text.split("\n").filter((line) => !/^(#|extends |game |$)/.test(line));

const typedIn = (house: House, key: string) => house.fields[key]?.trim() ?? "";

/** The lines that the rest of the form depends on, as a stock may on the players. */
export function settingLines(house: House, outline: Outline | undefined): string[] {
  const players = typedIn(house, "players");
  return [
    ...house.customs.flatMap(customLines),
    ...(players ? [`players ${players}`] : []),
    ...(outline?.numbers ?? []).flatMap(({ name }) => {
      const typed = typedIn(house, `let ${name}`);
      return typed ? [`let ${name} = ${typed}`] : [];
    }),
  ];
}

/** The ranks as the reader ordered them. One that has come since keeps its own place. */
export function rankOrder(house: House, outline: Outline): string[] {
  const given = outline.categories.map(({ name }) => name);
  const order = house.order.filter((name) => given.includes(name));
  given.forEach((name, place) => {
    if (!order.includes(name)) order.splice(order.indexOf(given[place - 1] ?? "") + 1, 0, name);
  });
  return order;
}

/** The fewest moves: the longest run of ranks that is already in order stays where it is. */
function orderLines(given: string[], order: string[]): string[] {
  const longer = (a: string[], b: string[]) => (b.length > a.length ? b : a);
  const runs: string[][] = []; // the longest that ends in each rank
  for (const name of order) {
    const fits = (_: string[], i: number) => given.indexOf(order[i] ?? "") < given.indexOf(name);
    runs.push([...runs.filter(fits).reduce(longer, []), name]);
  }
  const staying = runs.reduce(longer, []);
  return order.flatMap((name, place) => {
    const above = order[place - 1];
    const where = above ? `after ${labelled(above)}` : `before ${labelled(given[0] ?? "")}`;
    return staying.includes(name) ? [] : [`change ${labelled(name)} ${where}`];
  });
}

/** `outline` is of the game with its `settingLines`. */
export function changeLines(house: House, outline: Outline): string[] {
  const prizes = outline.prizes.flatMap((prize) => {
    const clauses = (["stock", "worth", "label"] as const).flatMap((clause) => {
      const typed = typedIn(house, `${clause} ${prize.name}`);
      if (typed === "" || typed === String(prize[clause])) return [];
      return [`${clause} ${clause === "label" ? quoted(typed) : typed}`];
    });
    return clauses.length > 0 ? [`change prize ${labelled(prize.name)} ${clauses.join(" ")}`] : [];
  });
  const given = outline.categories.map(({ name }) => name);
  const note = typedIn(house, "note");
  return [
    ...orderLines(given, rankOrder(house, outline)),
    ...prizes,
    ...(note ? [`note ${quoted(note)}`] : []),
  ];
}
