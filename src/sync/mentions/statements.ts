import { withoutMarkup } from '../../model/item-text.ts';
import type { Passage } from '../../model/passage.ts';

export interface Cell {
  text: string;
  header: string;
}

/** A sentence, or a row of a table. */
export interface Statement {
  text: string;
  locator: string;
  cells?: Cell[];
}

const TABLE_RULE = /^[\s|:-]+$/;
const CELL_BORDER = /(?<!\\)\||\t/;
/** A spreadsheet's cell, such as `D3: 2027-02-01 (=D2+7)`. */
const ADDRESSED = /^([A-Z]{1,3})\d+: (.*?)(?: \(=.*\))?$/;
const STRUCK_OUT = /~~[^~\n]+~~/g;
const LIST_MARK = /^(?:[-*+•>]|\d{1,2}[.)])\s+/;
/** A PDF breaks lines inside sentences, where a list breaks them between entries. */
const WRAPPED_LINE =
  /(?<=[\p{L}\d,]) ?\n(?=\p{Ll})|(?<=\b(?:on|by|is|be|due|the|for|to|at|until|of|and)|,) ?\n(?=[\p{L}\d])/gu;
const SENTENCE_END =
  /(?<=[.!?])(?<!\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Mon|Tues?|Wed|Thu|Thurs?|Fri|Dr|Prof|No|Ch|pp?|vs|[ap]\.m(?=\. (?:[A-Z]{2}|[A-Z][a-z]+day))|e\.g|i\.e)\.) (?=[^\p{Ll}])/u;

export function* statementsOf(passages: Passage[]): Generator<Statement> {
  // A table may run on through several passages.
  let headers: Map<string, string> | undefined;
  let sheet: string | undefined;
  for (const { locator, text } of passages) {
    const previousSheet = sheet;
    sheet = /sheet ".*"/.exec(locator)?.[0];
    if (sheet !== previousSheet) headers = undefined;
    const lines = withoutMarkup(text)
      .replace(STRUCK_OUT, '')
      .replace(/[^\S\n\t]+/g, ' ')
      .replace(WRAPPED_LINE, ' ');
    for (const line of lines.split('\n')) {
      if (line.includes('-') && TABLE_RULE.test(line)) continue;
      const row = rowOf(line, sheet !== undefined);
      if (!row) {
        headers = undefined;
        const sentences = line.trim().replace(LIST_MARK, '').split(SENTENCE_END);
        yield* sentences.filter(Boolean).map((sentence) => ({ locator, text: sentence }));
        continue;
      }
      const texts = [...row.values()];
      if (!headers && texts.length > 1)
        headers = texts.some((cell) => /^\d|\d$/.test(cell)) ? new Map() : row;
      const cells = [...row].map(([column, cell]) => ({ text: cell, header: headers?.get(column) ?? '' }));
      yield { locator, text: texts.filter(Boolean).join(' | '), cells };
    }
  }
}

/** The cells by column, if the line is a row of a table. */
function rowOf(line: string, inSheet: boolean): Map<string, string> | undefined {
  const texts = line.replace(/^ ?\||\| ?$/g, '').split(CELL_BORDER);
  if (texts.length === 1 && !inSheet) return undefined;
  return new Map(
    texts.map((text, index) => {
      const cell = text.trim().replace(/^#+ /, '');
      const [, column = String(index), value = cell] = (inSheet ? ADDRESSED.exec(cell) : null) ?? [];
      return [column, value];
    }),
  );
}
