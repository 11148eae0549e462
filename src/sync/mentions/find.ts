import { type Assessment, assessmentsIn } from '../../model/assessment.ts';
import type { Mention } from '../../model/mention.ts';
import type { Passage } from '../../model/passage.ts';
import { dayOf, onDay, type When } from '../../model/when.ts';
import { nextWeekday, type NumberOrder, orderOf, readingsOf, type Setting } from './readings.ts';
import { type Statement, statementsOf } from './statements.ts';
import { tiesInRow } from './table-rows.ts';
import { type Tie, tiesInSentence } from './ties.ts';

/** Anything longer is data, or text that lost its punctuation. */
const LONGEST_STATEMENT = 600;
/** A cheap look for anything that could be a date, which spares most text the parser. */
const DATE_HINT =
  /\d[/.-]\d|\d(?:st|nd|rd|th)\b|day\b|tonight|tomorrow|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)/i;

/** The dates that one item's English text ties to assessments. `title` is read too, and gives "it" its meaning. */
export function findMentions(passages: Passage[], setting: Setting & { title?: string }): Mention[] {
  const order = numberOrderIn(passages);
  const title = { locator: 'title', text: setting.title ?? '' };
  const found = new Map<string, Mention>();
  let topic: Assessment | undefined;

  for (const statement of statementsOf([title, ...passages])) {
    if (statement.text.length > LONGEST_STATEMENT) continue;
    for (const tie of tiesIn(statement, topic)) {
      const [when, alternative] = datesOf(tie, setting, order);
      if (!when) continue;
      const { label } = tie.assessment;
      const key = `${label.toLowerCase()} ${dayOf(when, setting.zone)}`;
      // Of two statements of one date, the one with a time says more.
      if (found.has(key) && when.precision === 'day') continue;
      found.set(key, {
        label,
        when,
        ...(alternative && { alternative }),
        quote: statement.text,
        locator: statement.locator,
      });
    }
    const named = assessmentsIn(statement.text);
    topic = named.at(-1) ?? (isAside(statement) ? topic : undefined);
  }
  return [...found.values()];
}

/** A greeting, or a line such as "Room: B12", leaves the topic as it is. */
const isAside = ({ text }: Statement): boolean => /^(?:(?:hi|hello|dear|hey|it)\b|[\w ]{1,15}:)/i.test(text);

function tiesIn({ text, cells }: Statement, topic?: Assessment): Tie[] {
  if (!DATE_HINT.test(text)) return [];
  if (!cells) return tiesInSentence(text, topic);
  return cells.some((cell) => assessmentsIn(cell.text).length > 0) ? tiesInRow(cells) : [];
}

function datesOf({ date, weekdayInWeek }: Tie, setting: Setting, order?: NumberOrder): When[] {
  const readings = readingsOf(date, setting, order);
  if (weekdayInWeek === undefined) return readings;
  return readings.map((when) => onDay(nextWeekday(dayOf(when, setting.zone), weekdayInWeek)));
}

/** One 25/03 settles every 03/04 in the same text. A score such as 15/20 or 8/20 settles nothing. */
function numberOrderIn(passages: Passage[]): NumberOrder | undefined {
  const pairs = passages.flatMap(({ text }) => [
    ...text.matchAll(/(?<![\d/.-])(\d\d?)(?:\/|[.-](?=\d\d?[.-]\d{4})|(?<=\| \d\d)-)(\d\d?)(?!\d)/g),
  ]);
  const orders = new Set(
    pairs.flatMap(([, first, second]) => {
      const [a, b] = [Number(first), Number(second)];
      const isDoubtful = Math.max(a, b) > 31 || (b % 5 === 0 && a < b) || (a === 24 && b === 7);
      return isDoubtful ? [] : (orderOf([a, b]) ?? []);
    }),
  );
  return orders.size === 1 ? [...orders][0] : undefined;
}
