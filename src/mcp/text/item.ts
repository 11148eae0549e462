import { DATE_KINDS } from '../../model/item.ts';
import { numberText } from '../../model/mark.ts';
import type { MergedItem } from '../../model/merge.ts';
import { latest } from '../../model/when.ts';
import { gradeText } from '../grades.ts';
import { instantText, occurrenceText, type Viewpoint, whenText } from './dates.ts';
import { factText, plainOrQuoted, quoted } from './quoting.ts';
import { joined, some } from './words.ts';

const MOST_OCCURRENCES = 5;

/** An item's short facts, one to a line. */
export function detailLines(item: MergedItem, view: Viewpoint): string[] {
  const { author, postedAt, dates, points, submission, event, file, mark, attendance, facts = {} } = item;
  const coming =
    event?.occurrences.filter(({ starts, ends = starts }) => latest(ends, view.zone) >= view.now) ?? [];
  const times = (coming.length > 0 ? coming : (event?.occurrences.slice(-1) ?? [])).map((each) =>
    occurrenceText(each, view),
  );
  const details = [
    author && `From: ${plainOrQuoted(author)}`,
    postedAt !== undefined && `Posted: ${instantText(postedAt, view)}`,
    ...DATE_KINDS.map((kind) => dates?.[kind] && `${LABELS[kind]}: ${whenText(dates[kind], view)}`),
    points !== undefined && `Points: ${numberText(points)}`,
    submission?.submittedAt !== undefined && `Submitted: ${instantText(submission.submittedAt, view)}`,
    event &&
      `When: ${joined([some(times, MOST_OCCURRENCES) || 'not announced', event.cancelled && 'CANCELLED'])}`,
    event?.location && `Where: ${plainOrQuoted(event.location)}`,
    file &&
      `File: ${joined([quoted(file.name), file.size !== undefined && `${Math.ceil(file.size / 1024)} KB`, file.folder && `in ${quoted(file.folder)}`])}`,
    mark && `Mark: ${gradeText(mark, { isTotal: item.kind !== 'grade' })}`,
    attendance && `Attended: ${attendance.attended} of ${attendance.total}`,
    ...Object.entries(facts).map(factText),
    item.locked && 'Locked: the school does not show its contents now.',
  ];
  return details.filter((line) => typeof line === 'string' && line !== '').map(String);
}

const LABELS = { opens: 'Opens', due: 'Due', closes: 'Closes' };
