import * as z from 'zod';
import { RESOURCES } from '../../model/listing.ts';
import { UsageError } from '../../model/user-error.ts';
import { journalPosition } from '../../store/journal.ts';
import type { Since } from '../../store/queries/changes.ts';
import { findNews, type News, TOPICS } from '../changes/news.ts';
import { newsLines } from '../changes/text.ts';
import type { Context } from '../context.ts';
import { courseParam, parseMoment } from '../parameters.ts';
import { instantText, type Viewpoint } from '../text/dates.ts';
import { count, joined } from '../text/words.ts';
import { defineTool } from '../tool.ts';

/** Names a place in the journal, so that a later question repeats nothing and misses nothing. */
export const markerAt = (position: number): string => `m${position}`;

/** Finding the changed words takes time, so a long history is put into words this many changes at a time. */
const PART_LENGTH = 150;

export const listChanges = defineTool({
  name: 'list_changes',
  title: 'What changed',
  description:
    'What changed at the schools, most important first, with before and after: moved deadlines, new work, grades, rooms, announcements, materials. Ends with a marker to pass as the next since.',
  input: {
    since: z.string().max(40).optional().describe('A marker, a date, or yesterday, 3d, 2w (default 24h)'),
    course: courseParam.optional(),
    kind: z.enum(TOPICS).optional(),
  },
  reads: RESOURCES,

  async query({ since: written = '24h', kind }, context) {
    const position = await journalPosition(context.db);
    const since = parseSince(written, position, context);
    const changes = (await findNews(context, since)).filter(
      ({ topic }) => kind === undefined || topic === kind,
    );
    return { since, position, marker: markerAt(position), kind, changes };
  },

  render({ since, marker, kind, changes }, context) {
    const period = joined([kind && `to ${kind}`, periodText(since, context)], ' ');
    const caveat =
      (kind ?? context.chosen) ? ' (it also passes the changes that this question left out)' : '';
    const start = startOfPart(changes, context.part);
    const end = start + PART_LENGTH;
    const lines = changes.length > 0 ? [`${count(changes.length, 'change')} ${period}.`] : [];
    lines.push(...newsLines(changes.slice(start, end), context));
    if (end < changes.length) return { lines, nextPart: partAt(changes, end) };
    return {
      lines: [...lines, '', `Marker: ${marker}${caveat}`],
      none: changes.length === 0 ? `changes ${period}` : undefined,
    };
  },
});

export function periodText(since: Since, view: Viewpoint): string {
  return `since ${'at' in since ? instantText(since.at, view) : `marker ${markerAt(since.position)}`}`;
}

/** It names the change before it, so that a sync between pages cannot hide one. */
const partAt = (changes: News[], index: number): string => `${index}${changes[index - 1]?.ref ?? ''}`;

function startOfPart(changes: News[], part?: string): number {
  const start = part ? Number.parseInt(part) : 0;
  if (!part || part === partAt(changes, start)) return start;
  throw new UsageError('There have been more changes since that cursor. Ask again without it.');
}

function parseSince(written: string, newest: number, context: Context): Since {
  const marked = /^m(\d+)$/i.exec(written.trim())?.[1];
  if (marked === undefined) return { at: parseMoment(written, context, 'since') };
  if (Number(marked) <= newest) return { position: Number(marked) };
  throw new UsageError(`The marker ${written} is not from this store. Give a date instead.`);
}
