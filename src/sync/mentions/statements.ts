import { withoutMarkup } from '../../model/item-text.ts';

export interface Cell {
  text: string;
  header: string;
}

/** A sentence, or a row of a table. */
export interface Statement {
  text: string;
  cells?: Cell[];
}

const TABLE_RULE = /^[\s|:-]+$/;
const CELL_BORDER = /(?<!\\)\||\t/;
const LIST_MARK = /^(?:[-*+•>]|\d{1,2}[.)])\s+/;
/** A PDF breaks lines inside sentences, where a list breaks them between entries. */
const WRAPPED_LINE =
  /(?<=[\p{L}\d,]) ?\n(?=\p{Ll})|(?<=\b(?:on|by|is|be|due|the|for|to|at|until|of|and)|,) ?\n(?=[\p{L}\d])/gu;
const SENTENCE_END =
  /(?<=[.!?])(?<!\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Mon|Tues?|Wed|Thu|Thurs?|Fri|Dr|Prof|No|Ch|pp?|vs|[ap]\.m(?=\. (?:[A-Z]{2}|[A-Z][a-z]+day))|e\.g|i\.e)\.) (?=[^\p{Ll}])/u;

export function statementsOf(markdown: string): Statement[] {
  let headers: string[] | undefined;
  return withoutMarkup(markdown)
    .replace(/[^\S\n\t]+/g, ' ')
    .replace(WRAPPED_LINE, ' ')
    .split('\n')
    .flatMap((line): Statement[] => {
      if (line.includes('-') && TABLE_RULE.test(line)) return [];
      const texts = line
        .replace(/^ ?\||\| ?$/g, '')
        .split(CELL_BORDER)
        .map((cell) => cell.trim());
      if (texts.length === 1 || !texts.some(Boolean)) {
        headers = undefined;
        const sentences = texts.join('').replace(LIST_MARK, '').split(SENTENCE_END);
        return sentences.filter(Boolean).map((text) => ({ text }));
      }
      headers ??= texts.some((text) => /\d/.test(text)) ? [] : texts;
      const cells = texts.map((text, column) => ({ text, header: headers?.[column] ?? '' }));
      return [{ text: texts.filter(Boolean).join(' | '), cells }];
    });
}
