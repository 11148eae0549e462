import { styleText } from 'node:util';

/** Colour only for a terminal that wants it. */
export function styled(format: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(format, text) : text;
}

/** Prints an answer's lines, with its headings and gaps picked out on a terminal. */
export function printLines(lines: string[]): void {
  process.stdout.write(`${lines.map(highlighted).join('\n')}\n`);
}

/** Times go out as ISO 8601 text, and are known by their key. */
export function printJson(value: unknown): void {
  const withTimes = (key: string, field: unknown): unknown =>
    typeof field === 'number' && /^(at|from|to)$|At$/.test(key) ? new Date(field).toISOString() : field;
  process.stdout.write(`${JSON.stringify(value, withTimes, 2)}\n`);
}

function highlighted(line: string): string {
  if (!process.stdout.isTTY) return line;
  if (line.startsWith('Gap [')) return styled('yellow', line);
  if (/^#+ /.test(line)) return styled('bold', line.replace(/^#+ /, ''));
  return line
    .replace(/ · OVERDUE|\(EARLIER\)/, (alarm) => styled('red', alarm))
    .replace(/\[[ic]\d+\]/g, (ref) => styled('dim', ref));
}
