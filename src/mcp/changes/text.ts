import { diffWords } from 'diff';
import {
  type DateChange,
  type FieldChange,
  isDateChange,
  type OccurrencesChange,
  type ValueChange,
} from '../../model/change.ts';
import type { Occurrence } from '../../model/item.ts';
import { withoutMarkup } from '../../model/item-text.ts';
import { roughly, type When } from '../../model/when.ts';
import { gradeText } from '../grades.ts';
import { occurrenceText, type Viewpoint, whenText } from '../text/dates.ts';
import { oneLine, plainOrQuoted, quoted } from '../text/quoting.ts';
import { count, joined, section, some } from '../text/words.ts';
import { type News, type Topic, TOPICS } from './news.ts';

export const TOPIC_HEADINGS: Record<Topic, string> = {
  deadlines: 'Dates moved',
  work: 'Work',
  grades: 'Grades',
  schedule: 'Schedule and attendance',
  announcements: 'Announcements and messages',
  materials: 'Materials',
  other: 'Other',
};

const EXCERPT_LENGTH = 200;
const MOST_EDITS = 3;
const LEAD_WORDS = 4;
/** Beyond this many changed words a text has been rewritten, and finding each would take long. */
const LONGEST_EDIT = 300;

export function newsLines(news: News[], view: Viewpoint): string[] {
  function linesOf(each: News): string[] {
    const opening = openingText(each);
    return [
      `- ${joined([each.course, quoted(each.title), each.ref && `[${each.ref}]`], ' ')}: ${newsText(each, view)}`,
      ...(opening ? [`  > ${opening}`] : []),
    ];
  }
  return TOPICS.flatMap((topic) =>
    section(TOPIC_HEADINGS[topic], news.filter((each) => each.topic === topic).flatMap(linesOf)),
  );
}

/** How a new announcement, or a new grade's feedback, begins. */
export function openingText({ opening, topic }: News): string | undefined {
  const isShown = opening && (topic === 'announcements' || topic === 'grades');
  return isShown ? oneLine(withoutMarkup(opening), EXCERPT_LENGTH) : undefined;
}

/** What happened, without the item's name. */
export function newsText(news: News, view: Viewpoint): string {
  const { type, kind, resource, fields, total } = news;
  const what = {
    added: () => addedText(news, view),
    changed: () => undefined,
    gone: () =>
      kind === 'course' ? 'course no longer listed; its data is kept' : `${kind} no longer visible`,
    back: () => `${kind} visible again`,
    opened: () => `${resource ?? 'course'} now visible`,
  }[type]();
  const edits = fields.map((change) => fieldText(change, view));
  return joined([what, ...edits, total && `course total ${fieldText(total, view)}`], '; ');
}

function addedText({ kind, mark, deadline, next }: News, view: Viewpoint): string {
  if (mark) return `posted ${gradeText(mark, { isTotal: kind !== 'grade' })}`;
  const date = deadline
    ? `${deadline.kind} ${whenText(deadline.when, view)}`
    : next && occurrenceText(next, view);
  return joined([`new ${kind}`, date], ', ');
}

export function fieldText(change: FieldChange, view: Viewpoint): string {
  if (isDateChange(change)) return dateText(change, view);
  if (change.field === 'occurrences') return occurrencesText(change, view);
  const { field, label, before, after } = change;
  switch (field) {
    case 'text':
      return `${label ? plainOrQuoted(label) : 'text'} ${editText(before, after)}`;
    case 'title':
      return `renamed from ${quoted(before ?? '')}`;
    case 'mark':
      return before === undefined
        ? `posted ${valueText(after)}`
        : after === undefined
          ? `${valueText(before)} is no longer shown`
          : fromTo(change);
    case 'cancelled':
      return after ? 'CANCELLED' : 'no longer cancelled';
    case 'submission':
      return `now ${after}`;
    case 'absences':
      return `${Number(after) > Number(before) ? 'absence recorded' : 'absence corrected'}, ${before} → ${after} in all`;
    case 'bytes':
      return joined([`new contents, version ${before} → ${after}`, label], ': ');
    case 'location':
    case 'fact':
      return `${plainOrQuoted(label ?? 'room')} ${fromTo(change)}`;
  }
}

const valueText = (value?: string): string => (value === undefined ? 'none' : plainOrQuoted(value));

const fromTo = ({ before, after }: ValueChange): string => `${valueText(before)} → ${valueText(after)}`;

function dateText({ field, before, after }: DateChange, view: Viewpoint): string {
  const text = (when?: When): string => (when ? whenText(when, view) : 'no date');
  const direction = before && after && (roughly(after) < roughly(before) ? ' (EARLIER)' : ' (later)');
  return `${field} ${text(before)} → ${text(after)}${direction ?? ''}`;
}

function occurrencesText({ before, after }: OccurrencesChange, view: Viewpoint): string {
  const text = (occurrences: Occurrence[]): string =>
    some(
      occurrences.map((each) =>
        joined([occurrenceText(each, view), each.location && plainOrQuoted(each.location)], ' in '),
      ),
      MOST_EDITS,
    );
  if (before.length === 0) return `now on ${text(after)}`;
  return after.length === 0 ? `no longer on ${text(before)}` : `moved ${text(before)} → ${text(after)}`;
}

/** The changed words, each edit with a few words before it. */
function editText(before = '', after = ''): string {
  if (after === '') return 'removed';
  const [was, is] = [oneLine(withoutMarkup(before)), oneLine(withoutMarkup(after))];
  if (was === '') return `added: ${quoted(is, EXCERPT_LENGTH)}`;
  const parts = diffWords(...aroundEdits(was, is), { maxEditLength: LONGEST_EDIT });
  if (!parts) return 'rewritten';
  const edits = parts.flatMap((part, index) => {
    const [previous, next] = [parts[index - 1], parts[index + 1]];
    if (part.added ? previous?.removed : !part.removed) return [];
    const lead = previous?.value.split(' ').slice(-LEAD_WORDS).join(' ') ?? '';
    const [from, to] = part.added ? ['', part.value] : [part.value, next?.added ? next.value : ''];
    if (from && to) return `${quoted(lead + from, 100)} → ${quoted(lead + to, 100)}`;
    return `${to ? 'added' : 'removed'} ${quoted(from + to, 140)}`;
  });
  if (edits.length === 0) return 'edited: only links or formatting';
  const more = edits.length > MOST_EDITS && `and ${count(edits.length - MOST_EDITS, 'more edit')}`;
  return `edited: ${joined([...edits.slice(0, MOST_EDITS), more], ', ')}`;
}

/** Both texts without most of the start and end that they share, which would be slow to compare. */
function aroundEdits(before: string, after: string): [string, string] {
  const [was, is] = [before.split(' '), after.split(' ')];
  const shortest = Math.min(was.length, is.length);
  let [start, end] = [0, 0];
  while (start < shortest && was[start] === is[start]) start++;
  while (start + end < shortest && was.at(-1 - end) === is.at(-1 - end)) end++;
  const middle = (words: string[]): string =>
    words.slice(Math.max(0, start - LEAD_WORDS), words.length - end + LEAD_WORDS).join(' ');
  return [middle(was), middle(is)];
}
