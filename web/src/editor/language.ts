// Colours and completion. They only guess from a word's place, since the engine does the parsing.
import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import type { Say } from "../words";
import { BUILT_IN, CLAUSES, RESERVED, STATEMENTS, type Term } from "./vocabulary";

const NAME = /[\p{L}_][\p{L}\p{N}_]*/u;
const OPENS_STATEMENT = /(^|[;；])\s*$/;

const has = (terms: Term[], word: string) => terms.some(([term]) => term === word);

export const ruleLanguage = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    if (stream.match(/^[#＃].*/)) return "comment";
    if (stream.match(/^("(\\.|[^"\\])*"?|[“”](\\.|[^"“”\\])*["“”]?)/)) return "string";
    if (stream.match(/^\d*d\d+([kd][hl]\d*)?(?![\p{L}\d])/iu)) return "atom";
    if (stream.match(/^\p{Nd}[\p{Nd}_]*(\.\d+)?/u)) return "number";
    if (!stream.match(NAME)) {
      stream.next();
      return null;
    }
    const word = stream.current().toLowerCase();
    const isFirst = OPENS_STATEMENT.test(stream.string.slice(0, stream.start));
    if (isFirst && has(STATEMENTS, word)) return "keyword";
    if (RESERVED.includes(word) || has(CLAUSES, word)) return "meta";
    return has(BUILT_IN, word) ? "typeName" : null;
  },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
    { tag: tags.meta, color: "var(--violet)" },
    { tag: tags.typeName, color: "var(--blue)" },
    { tag: tags.atom, color: "var(--gold)", fontWeight: "600" },
    { tag: tags.number, color: "var(--gold)" },
    { tag: tags.string, color: "var(--green)" },
    { tag: tags.comment, color: "var(--soft)" },
  ]),
);

const DEFINED = new RegExp(
  `^\\s*(?:let|die|urn|category|group|event|prize|otherwise|roll(?=.*=))\\s+(${NAME.source})`,
  "gimu",
);

/** `inherited` gives the names that the game has from its parents. */
export const completer =
  (say: () => Say, inherited: () => string[]): CompletionSource =>
  (context) => {
    const line = context.state.doc.lineAt(context.pos);
    const typed = line.text.slice(0, context.pos - line.from);
    const word = new RegExp(`(?:${NAME.source})?$`, "u").exec(typed.slice(-100))?.[0] ?? "";
    const before = typed.slice(0, typed.length - word.length);
    const isInText = /[#＃"“]/.test(before.replace(/["“][^"“”]*["”]/g, ""));
    const isMember = /[^.\d]\.$|d\d+\.$/.test(before);
    if (isInText || /\d$/.test(before) || !(word || isMember || context.explicit)) return null;
    const offer = ([label, use, ...meaning]: Term): Completion => ({
      label,
      detail: say()(meaning).replace(/`/g, ""),
      info: use === label ? undefined : use,
    });
    const defined = Array.from(context.state.doc.toString().matchAll(DEFINED), (m) => m[1] ?? "");
    const names = new Set([...defined, ...inherited(), ...RESERVED]);
    return {
      from: context.pos - word.length,
      options: OPENS_STATEMENT.test(before)
        ? STATEMENTS.map(offer)
        : isMember
          ? BUILT_IN.map(offer)
          : [...[...BUILT_IN, ...CLAUSES].map(offer), ...Array.from(names, (label) => ({ label }))],
    };
  };
