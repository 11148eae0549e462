interface Verdict {
  measure: string;
  figure: string;
  target: string;
  isMet: boolean;
}

const verdicts: Verdict[] = [];

/** The nearest rank: a value that was really measured. */
export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * values.length) - 1] ?? NaN;
}

export const median = (values: number[]): number => percentile(values, 50);

export function figure(value: number, unit = ''): string {
  const digits = Number.isInteger(value) || value >= 100 ? 0 : unit === '×' ? 2 : 1;
  const number = value.toLocaleString('en-US', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return `${number}${/^\w/.test(unit) ? ' ' : ''}${unit}`;
}

/** Prints Markdown. The first row's keys are the headings. */
export function printTable(title: string, rows: Record<string, string>[]): void {
  const headings = Object.keys(rows[0] ?? {});
  const widths = headings.map((key) => Math.max(3, key.length, ...rows.map((row) => row[key]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`;
  const body = rows.map((row) => headings.map((key) => row[key] ?? ''));
  const rule = widths.map((width) => '-'.repeat(width));
  console.log(`\n## ${title}\n\n${[headings, rule, ...body].map(line).join('\n')}`);
}

/** Holds a figure against its target, for the closing table. */
export function judge(
  measure: string,
  value: number,
  unit: string,
  target: { atMost: number } | { atLeast: number },
): void {
  const [words, bound, isMet] =
    'atMost' in target
      ? ['at most', target.atMost, value <= target.atMost]
      : ['at least', target.atLeast, value >= target.atLeast];
  verdicts.push({ measure, figure: figure(value, unit), target: `${words} ${figure(bound, unit)}`, isMet });
}

/** Judges the highest of several figures, and names it. */
export function judgeWorst(measure: string, cases: [string, number][], unit: string, atMost: number): void {
  const [worst] = cases.toSorted(([, a], [, b]) => b - a);
  if (worst) judge(`${measure} (worst: ${worst[0]})`, worst[1], unit, { atMost });
}

export function printVerdicts(): void {
  printTable(
    'Targets',
    verdicts.map((each) => ({
      Measure: each.measure,
      Figure: each.figure,
      Target: each.target,
      Met: each.isMet ? 'yes' : 'NO',
    })),
  );
}
