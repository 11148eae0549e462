import { digestOf } from '../model/digest.ts';
import { UsageError } from '../model/user-error.ts';
import type { Answer } from './tool.ts';

const PAGE_LENGTH = 10_000;
const SHORTEST_BODY = 4_000;
const LONGEST_LINE = 2_000;

/** A cursor is a line's place, followed by the part of a long text that holds the line. */
export const partIn = (cursor = ''): string => cursor.split('.')[1] ?? '';

/** One page of an answer. A cursor holds a check of the line before it, so a sync between pages cannot hide a row. */
export function pageOf(
  { head, lines: whole, nextPart }: Pick<Answer, 'head' | 'lines' | 'nextPart'>,
  cursor?: string,
): string {
  const lines = whole.flatMap(wrapped);
  const cursorAt = (index: number, part = partIn(cursor)): string =>
    `${index}-${digestOf(lines[index - 1] ?? '').slice(0, 4)}${part && `.${part}`}`;
  const start = cursor ? Number.parseInt(cursor) : 0;
  if (cursor && (cursor !== cursorAt(start) || start >= lines.length)) {
    throw new UsageError(
      'That cursor does not fit this answer, which may have changed. Ask again without it.',
    );
  }
  const more = (index: number): string =>
    `${nextPart ? 'There are' : lines.length - index} more lines: ask again with the same inputs and cursor "${index < lines.length ? cursorAt(index) : cursorAt(0, nextPart)}".`;
  let room = Math.max(PAGE_LENGTH - [...head, more(0)].join('\n').length - 10, SHORTEST_BODY);
  let end = start;
  while (end < lines.length && (room -= (lines[end]?.length ?? 0) + 1) >= 0) end++;
  return [
    ...head,
    ...lines.slice(start, end),
    ...(end < lines.length || nextPart ? ['', more(end)] : []),
  ].join('\n');
}

/** Only quoted text runs this long, and each piece of it stays quoted. */
function wrapped(line: string): string[] {
  if (line.length <= LONGEST_LINE) return [line];
  const pieces = line.match(new RegExp(`.{1,${LONGEST_LINE}}(?= |$)|.{${LONGEST_LINE}}`, 'gsu')) ?? [];
  return pieces.map((piece, index) => (index === 0 ? piece : `> ${piece.trimStart()}`));
}
