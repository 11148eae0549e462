/** A locator that counts: `page 4`, `lines 1-40`, `sheet "Data" row 12`, `notes.pdf, page 2`, `time 00:01:00-00:02:30`. */
export interface Span {
  /** The sheet or the member of an archive, in lower case. Empty for the document itself. */
  within: string;
  unit: string;
  /** Seconds, for a time. */
  first: number;
  last: number;
}

const NUMBER = String.raw`\d+(?::\d\d){0,2}`;
const SPAN = new RegExp(
  String.raw`^(?:(.*?),? )?(page|slide|cell|line|row|paragraph|time)s? ?(${NUMBER})(?: ?(?:-|–|to) ?(${NUMBER}))?$`,
);

/** Takes a locator as the readers write it, and as people do. */
export function spanOf(locator: string): Span | undefined {
  const text = locator.trim().toLowerCase().replace(/\s+/g, ' ');
  const [, within = '', unit, first, last = first] =
    SPAN.exec(text.replace(/^pp?\.? ?(?=\d)/, 'page ')) ?? [];
  if (!unit || !first || !last) return undefined;
  return { within: within.replace(/^sheet |["“”']/g, ''), unit, first: valueOf(first), last: valueOf(last) };
}

const valueOf = (number: string): number =>
  number.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);

/** Names several places briefly: `slides 3-5, 9`. */
export function placesText(locators: string[]): string[] {
  const runs: { locator: string; span?: Span; last?: number }[] = [];
  for (const locator of new Set(locators)) {
    const found = spanOf(locator);
    const span = found?.within === '' && found.unit !== 'time' ? found : undefined;
    const run = runs.at(-1);
    if (span && run?.span?.unit === span.unit && run.last === span.first - 1) run.last = span.last;
    else runs.push({ locator, span, last: span?.last });
  }
  return runs.map(({ locator, span, last }, index) => {
    if (!span) return locator;
    const numbers = span.first === last ? `${last}` : `${span.first}-${last}`;
    if (runs[index - 1]?.span?.unit === span.unit) return numbers;
    const isMany = span.first !== last || runs[index + 1]?.span?.unit === span.unit;
    return `${span.unit}${isMany ? 's' : ''} ${numbers}`;
  });
}
