import { DATE_KINDS, type DateKind, type Item, type Occurrence } from './item.ts';
import { markText, numberText } from './mark.ts';
import { agree, DAY, type Instant, isWithin, roughly, type When } from './when.ts';

/** `opened` is a whole course, or one resource of it, that has become visible. */
export type ChangeType = 'added' | 'changed' | 'gone' | 'back' | 'opened';

export type FieldChange = DateChange | OccurrencesChange | ValueChange;

export interface DateChange {
  field: DateKind;
  before?: When;
  after?: When;
}

/** Only the occurrences that went and came. */
export interface OccurrencesChange {
  field: 'occurrences';
  before: Occurrence[];
  after: Occurrence[];
}

export interface ValueChange {
  /** `text` is Markdown, and `bytes` is a file's version number. */
  field: 'title' | 'text' | 'fact' | 'mark' | 'location' | 'cancelled' | 'submission' | 'absences' | 'bytes';
  /** Which fact, or which section of the text. */
  label?: string;
  before?: string;
  after?: string;
}

export function isDateChange(change: FieldChange): change is DateChange {
  return DATE_KINDS.some((kind) => kind === change.field);
}

/** A series is expanded over a moving window, so only the part that both versions must cover is compared. */
const SERIES_HORIZON = 90 * DAY;

/** Whether the item's coming or going is worth telling. An empty gradebook column only echoes its assignment. */
export function isNewsworthy({ kind, mark }: Item): boolean {
  if (kind === 'grade-group' || kind === 'attendance') return false;
  return !mark || markText(mark) !== undefined;
}

export function dateChanges(before: Item, after: Item, zone: string): DateChange[] {
  return DATE_KINDS.map((field) => ({
    field,
    before: before.dates?.[field],
    after: after.dates?.[field],
  })).filter((change) => !isNoChange(change, zone));
}

/** The differences that a student would call a change. */
export function fieldChanges(
  before: Item,
  after: Item,
  { zone, now }: { zone: string; now: Instant },
): FieldChange[] {
  const dates = dateChanges(before, after, zone);
  // A lock opens by the clock and hides or shows the details, though nobody edited them.
  if (Boolean(before.locked) !== Boolean(after.locked)) return dates;
  const [was, is] = [valuesOf(before), valuesOf(after)];
  const values = [...new Map([...was, ...is])].flatMap(([name, { field, label }]): ValueChange[] => {
    const change = { field, label, before: was.get(name)?.value, after: is.get(name)?.value };
    const isUnknown = field === 'submission' && (change.before === undefined || change.after === undefined);
    return isUnknown || change.before === change.after ? [] : [change];
  });
  return [...dates, ...occurrenceChanges(before, after, now), ...values];
}

/** The net effect of several edits of one item, oldest first. */
export function foldFields(edits: FieldChange[], zone: string): FieldChange[] {
  const net = new Map<string, FieldChange>();
  for (const edit of edits) {
    const name = `${edit.field} ${'label' in edit ? edit.label : ''}`;
    const first = net.get(name);
    net.set(name, first ? foldTwo(first, edit) : edit);
  }
  return [...net.values()].filter((change) => !isNoChange(change, zone));
}

function foldTwo(first: FieldChange, second: FieldChange): FieldChange {
  if (first.field !== 'occurrences' || second.field !== 'occurrences') {
    return Object.assign({}, second, { before: first.before });
  }
  return occurrencesBetween([...first.before, ...second.before], [...first.after, ...second.after]);
}

function isNoChange(change: FieldChange, zone: string): boolean {
  if (change.field === 'occurrences') return change.before.length + change.after.length === 0;
  if (isDateChange(change) && change.before && change.after) return agree(change.before, change.after, zone);
  return change.before === change.after;
}

type Value = Pick<ValueChange, 'field' | 'label'> & { value?: string };

function valuesOf(item: Item): Map<string, Value> {
  const {
    kind,
    title,
    body,
    sections = {},
    facts = {},
    points,
    event,
    file,
    mark,
    attendance,
    submission,
  } = item;
  const fact = (label: string, value?: string): Value => ({ field: 'fact', label, value });
  const isGroup = kind === 'grade-group';
  const values: Value[] = [
    // A gradebook column is renamed along with its assignment, which already tells of it.
    { field: 'title', value: mark ? undefined : title },
    {
      field: 'mark',
      value: mark && !isGroup ? markText(mark, { isTotal: kind === 'grade-total' }) : undefined,
    },
    { field: 'location', value: event?.location },
    { field: 'cancelled', value: event?.cancelled ? 'cancelled' : undefined },
    { field: 'submission', value: submission && HANDED_IN[submission.state] },
    { field: 'absences', value: attendance && String(attendance.total - attendance.attended) },
    fact('Debarment', attendance?.debarment),
    fact('Points', points === undefined ? undefined : numberText(points)),
    fact('Folder', file?.folder),
    ...Object.entries(facts).map(([label, value]) => fact(label, value)),
    { field: 'text', label: mark && 'feedback', value: body === '' ? undefined : body },
    ...Object.entries(sections).map(([label, value]): Value => ({ field: 'text', label, value })),
  ];
  return new Map(values.map((value) => [`${value.field} ${value.label ?? ''}`, value]));
}

/** Being graded is the grade's news, and says nothing of what was handed in. */
const HANDED_IN: Partial<Record<string, string>> = {
  unsubmitted: 'not submitted',
  draft: 'not submitted',
  submitted: 'submitted',
};

function occurrenceChanges(before: Item, after: Item, now: Instant): OccurrencesChange[] {
  const [was = [], is = []] = [before.event?.occurrences, after.event?.occurrences];
  const window = was.length > 1 || is.length > 1 ? { from: now, to: now + SERIES_HORIZON } : {};
  const compared = (all: Occurrence[]): Occurrence[] =>
    all.filter(({ starts }) => isWithin(roughly(starts), window));
  const change = occurrencesBetween(compared(was), compared(is));
  return change.before.length + change.after.length > 0 ? [change] : [];
}

function occurrencesBetween(before: Occurrence[], after: Occurrence[]): OccurrencesChange {
  const nameOf = ({ starts, ends = starts, location }: Occurrence): string =>
    [starts.precision, roughly(starts), roughly(ends), location].join();
  const without = (all: Occurrence[], others: Occurrence[]): Occurrence[] => {
    const names = new Set(others.map(nameOf));
    return all.filter((occurrence) => !names.has(nameOf(occurrence)));
  };
  return { field: 'occurrences', before: without(before, after), after: without(after, before) };
}
