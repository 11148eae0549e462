import { UsageError } from '../../model/user-error.ts';

/** In minutes. Each divides the day, so a calendar can express it, and is well short of the day in which dates go stale. */
const INTERVALS = [15, 20, 30, 60, 120, 180, 240, 360, 480, 720];
export const HOURLY = 60;

export function intervalText(minutes: number): string {
  return minutes % 60 === 0 ? `${minutes / 60}h` : `${minutes}m`;
}

/** Takes `30m`, `2h`, `2 hours` or `hourly`, and gives minutes. */
export function parseInterval(written: string): number {
  const text = written.trim().replace(/^hour(?:ly)?$/i, '1h');
  const [, amount, hours] = /^([\d.]+) ?(?:(h(?:ours?|rs?)?)|m(?:inutes?|ins?)?)$/i.exec(text) ?? [];
  const minutes = Number(amount) * (hours ? 60 : 1);
  if (INTERVALS.includes(minutes)) return minutes;
  throw new UsageError(
    `"${written}" is not one of the intervals: ${INTERVALS.map(intervalText).join(', ')}.`,
  );
}
