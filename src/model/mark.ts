import type { Mark } from './item.ts';

/** At most two decimals, and none that are zero. */
export function numberText(value: number): string {
  return String(Math.round(value * 100) / 100);
}

/** A released mark as the student would say it: `17/20`, `88.5% (B+)`, `Pass`. Nothing for any other. */
export function markText(mark: Mark, { isTotal = false } = {}): string | undefined {
  const { state, score, outOf, display } = mark;
  if (state === 'excused') return 'excused';
  if (state !== 'graded') return undefined;
  if (score === undefined) return display;
  const scale = outOf === undefined ? '' : isTotal && outOf === 100 ? '%' : `/${numberText(outOf)}`;
  const figure = numberText(score) + scale;
  return display === undefined || repeats(display, score, outOf) ? figure : `${figure} (${display})`;
}

/** Whether the school's wording holds nothing but the figures that we print anyway. */
function repeats(display: string, score: number, outOf?: number): boolean {
  if (!/^[\d\s.,/%-]*$/.test(display)) return false;
  const numbers = display.match(/-?\d+([.,]\d+)?/g) ?? [];
  return numbers.every((text) =>
    [score, outOf].some((own = NaN) => Math.abs(Number(text.replace(',', '.')) - own) < 0.01),
  );
}
