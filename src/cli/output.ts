import { styleText } from 'node:util';

/** An answer's own marks: indentation, then a quotation mark, bullet or number. */
const LEAD = /^( *)(> |[-*] |\d+\. )?/;
/** A word with the space before it. A short `command` counts as one, so that it can be copied. */
const WORD = /\s*(?:`[^`]{1,60}`|\S)+/g;

/** Colour only for a terminal that wants it. */
export function styled(format: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(format, text) : text;
}

/** Prints an answer's lines. A terminal gets them wrapped, with headings and gaps picked out. */
export function printLines(lines: string[]): void {
  const shown = process.stdout.isTTY ? lines.flatMap((line) => line.split('\n')).map(highlighted) : lines;
  process.stdout.write(`${shown.join('\n')}\n`);
}

export function printError(message: string): void {
  console.error(fitted(message, { stream: process.stderr }));
}

/** Times go out as ISO 8601 text, and are known by their key. */
export function printJson(value: unknown): void {
  const withTimes = (key: string, field: unknown): unknown =>
    typeof field === 'number' && /^(at|from|to)$|At$/.test(key) ? new Date(field).toISOString() : field;
  process.stdout.write(`${JSON.stringify(value, withTimes, 2)}\n`);
}

/** Prose wrapped to a terminal's width, less a `margin`. A pipe gets it as it is. */
export function fitted(
  text: string,
  { stream = process.stdout, margin = 0 }: { stream?: NodeJS.WriteStream; margin?: number } = {},
): string {
  if (!stream.isTTY || !stream.columns) return text;
  return text.replace(/^.+$/gm, (line) => wrapped(line, stream.columns - margin, ''));
}

/** Breaks at spaces only, so links and paths stay whole. Further lines hang under the first, and stay quoted. */
export function wrapped(line: string, width: number, hang = '  '): string {
  if (line.length <= width) return line;
  const [lead = '', indent = '', mark] = LEAD.exec(line) ?? [];
  const continuation = mark === '> ' ? lead : mark ? ' '.repeat(lead.length) : indent + hang;
  const rows: string[] = [];
  let row: string | undefined;
  for (const word of line.slice(lead.length).match(WORD) ?? []) {
    if (row === undefined || row.length + word.length <= width) {
      row = (row ?? lead) + word;
    } else {
      rows.push(row);
      row = continuation + word.trimStart();
    }
  }
  return [...rows, row ?? lead].join('\n');
}

function highlighted(line: string): string {
  const text = wrapped(line.replace(/^#+ /, ''), process.stdout.columns || Infinity);
  if (line.startsWith('Gap [')) return styled('yellow', text);
  if (/^#+ /.test(line)) return styled('bold', text);
  return text
    .replace(/(?<=·\s+)OVERDUE|\(EARLIER\)/, (alarm) => styled('red', alarm))
    .replace(/\[[ic]\d+\]/g, (ref) => styled('dim', ref));
}
