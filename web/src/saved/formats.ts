// The shapes of what links and the browser's storage hold. Every later release must read them, so
// a member may be added only as optional; anything more needs a new VERSION and a migration.
import * as v from "valibot";

export const VERSION = 1;

const Texts = v.record(v.string(), v.string());

const RuleFile = v.object({
  name: v.pipe(v.string(), v.regex(/^[^./-][^/]{0,250}$/)),
  text: v.string(),
});
export type RuleFile = v.InferOutput<typeof RuleFile>;

export const Game = v.object({ ...RuleFile.entries, parents: v.array(RuleFile) });
export type Game = v.InferOutput<typeof Game>;

/** A game and what is asked of it. This is all that a link holds. */
export const Enquiry = v.object({
  game: Game,
  question: v.string(),
  /** By the names of the C interface's options. */
  options: Texts,
  /** The games to compare it with. */
  rivals: v.array(Game),
});
export type Enquiry = v.InferOutput<typeof Enquiry>;

/** What the editor has open. Until it `isMine`, an edit makes a copy. */
export const Desk = v.object({ ...Enquiry.entries, isMine: v.boolean() });
export type Desk = v.InferOutput<typeof Desk>;

/** The form of house rules. It holds only what was changed, as it was typed. */
export const House = v.object({
  base: Game,
  customs: v.array(RuleFile),
  /** "title", "players", "note", "let NAME", and "stock NAME", "worth NAME" or "label NAME". */
  fields: Texts,
  order: v.array(v.string()),
});
export type House = v.InferOutput<typeof House>;

/** A table before its first throw; `names` is as it was typed. */
export const Seating = v.object({ game: Game, names: v.string() });
export type Seating = v.InferOutput<typeof Seating>;

/** A table in play. `log` has the lines of the referee's log, starting with `players`. */
export const Table = v.object({ game: Game, log: v.array(v.string()) });
export type Table = v.InferOutput<typeof Table>;

export const Language = v.picklist(["en", "zh"]);
export type Language = v.InferOutput<typeof Language>;

export const View = v.picklist(["games", "odds", "house", "table"]);
export type View = v.InferOutput<typeof View>;
