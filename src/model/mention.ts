import { type Assessment, assessmentsIn, isSame, mayBeSame } from './assessment.ts';
import { agree, DAY, MINUTE, roughly, type When } from './when.ts';

/** A date that some prose ties to an assessment. Only the school's own fields confirm a date, so it is unconfirmed. */
export interface Mention {
  /** The assessment in the text's own words, such as `Midterm 2` or `problem set 3`. */
  label: string;
  when: When;
  /** The other reading of a date such as 03/04, where nothing settles the order of day and month. */
  alternative?: When;
  /** The sentence or table row. */
  quote: string;
  locator: string;
}

/** A deadline, or one sitting of an exam, that the school lists in the mention's course. */
export interface KnownDate {
  title: string;
  when: When;
  /** Further dates of the same work that prose may repeat: when it closes, or the class's date before an extension. */
  others?: When[];
}

export interface WeighedMention<M extends Mention, K extends KnownDate> {
  mention: M;
  /** The listed date that it disagrees with. */
  contradicts?: K;
}

/** Further apart than this, two dates under one name are more likely two assessments, or two years. */
const LONGEST_MOVE = 60 * DAY;

/**
 * Drops the mentions that repeat a listed date or an earlier mention, and points out those that contradict a listed
 * date. Give it one course at a time, with the newest text's mentions first.
 */
export function weighMentions<M extends Mention, K extends KnownDate>(
  mentions: M[],
  known: K[],
  zone: string,
): WeighedMention<M, K>[] {
  const listed = known.map((date) => ({ date, names: assessmentsIn(date.title) }));
  const seen: { name: Assessment; when: When }[] = [];

  return mentions.flatMap((mention) => {
    const [name] = assessmentsIn(mention.label);
    if (!name) return [{ mention }];
    const readings = mention.alternative ? [mention.when, mention.alternative] : [mention.when];
    const fits = (when: When): boolean => readings.some((reading) => isClose(reading, when, zone));
    const addsNothing = (when: When): boolean =>
      fits(when) && (when.precision !== 'day' || mention.when.precision === 'day');

    if (seen.some((earlier) => mayBeSame(earlier.name, name) && addsNothing(earlier.when))) return [];
    seen.push({ name, when: mention.when });

    // A title such as "Source analysis" names no kind of assessment.
    const isAbout = ({ title }: KnownDate, names: Assessment[]): boolean =>
      names.some((other) => mayBeSame(other, name)) ||
      (names.length === 0 && (/^assignment$/i.test(name.label) || mention.quote.includes(title)));
    const isRepeat = listed.some(
      ({ date, names }) => [date.when, ...(date.others ?? [])].some(fits) && isAbout(date, names),
    );
    if (isRepeat) return [];

    const [same, ...rivals] = listed.filter(({ names }) => names.some((other) => isSame(other, name)));
    const isNear = same && Math.abs(roughly(same.date.when) - roughly(mention.when)) <= LONGEST_MOVE;
    return [isNear && rivals.length === 0 ? { mention, contradicts: same.date } : { mention }];
  });
}

/** People write midnight for 23:59. */
function isClose(a: When, b: When, zone: string): boolean {
  // Working out a day in a zone is slow, and most pairs are far apart.
  if (Math.abs(roughly(a) - roughly(b)) > 2 * DAY) return false;
  const areExact = a.precision === 'exact' && b.precision === 'exact';
  return areExact ? Math.abs(a.at - b.at) <= MINUTE : agree(a, b, zone);
}
