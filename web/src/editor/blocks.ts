// The blocks of a play, guessed from the first and last words of each line.
const TEXT_OR_COMMENT = /["“”](\\.|[^"“”\\])*["“”]?|[#＃].*/g;
const NEEDS_MORE = /([-+*/%^=<>,:([{]|\b(and|or|not|in|of|from|when|then|else))$/i;

const countOf = (word: RegExp, statement: string) => statement.match(word)?.length ?? 0;

export interface Blocks {
  /** The indentation of the first line of each open block, from the `play` inwards. */
  margins: number[];
  /** Whether an `else` would belong to an `if` expression. */
  lacksElse: boolean;
}

export function blocksAfter(lines: Iterable<string>): Blocks {
  const margins: number[] = [];
  let unfinishedIfs = 0;
  let needsMore = false;
  for (const line of lines) {
    const code = line.replace(TEXT_OR_COMMENT, (found) => (/^[#＃]/.test(found) ? "" : '""'));
    for (const statement of code.split(/[;；]/).map((piece) => piece.trim())) {
      if (statement === "") continue;
      const isStep: boolean = margins.length > 0 && !needsMore;
      const isIf: boolean = isStep && /^if\b/i.test(statement);
      const isElse: boolean = isStep && unfinishedIfs === 0 && /^else\b/i.test(statement);
      if (isIf || (isStep ? /^repeat\b/i : /^play$/i).test(statement)) {
        margins.push(line.search(/\S/));
      } else if (isStep && /^end$/i.test(statement)) {
        margins.pop();
      }
      const rest: string =
        isIf || isElse ? statement.replace(/^(else\s+if|else|if)|\bthen$/gi, "").trim() : statement;
      const opened = countOf(/\bif\b/gi, rest.replace(/\bfor\b.*?\]/gi, ""));
      unfinishedIfs = Math.max(unfinishedIfs + opened - countOf(/\belse\b(?!\s*:)/gi, rest), 0);
      needsMore = NEEDS_MORE.test(rest);
    }
  }
  return { margins, lacksElse: unfinishedIfs > 0 };
}
