import { type Span, spanOf } from '../../model/locator.ts';

const PAGE_UNITS = ['page', 'slide'];

/** A locator without the marks that an answer puts round it, or a person's choice of case and spacing. */
const plain = (locator: string): string =>
  locator
    .replace(/["“”']/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();

/** A bare number is a page, and people call slides pages and pages slides. */
export function pagesAsked(section: string): Span | undefined {
  const span = spanOf(plain(section)) ?? spanOf(`page ${plain(section)}`);
  return span?.within === '' && PAGE_UNITS.includes(span.unit) ? span : undefined;
}

/** The places that a section names: by locator, by sheet or member, by a number or range, else by part of a heading. */
export function placesAt<T extends { locator: string }>(places: T[], section: string): T[] {
  const asked = plain(section);
  const span = pagesAsked(section) ?? spanOf(asked);
  const ways: ((locator: string) => boolean)[] = [
    (locator) => locator === asked || locator.startsWith(`${asked}, `) || locator.startsWith(`${asked} row`),
    (locator) => (span ? overlaps(span, spanOf(locator)) : locator.includes(asked)),
  ];
  const locators = places.map(({ locator }) => plain(locator));
  for (const fits of ways) {
    const found = places.filter((_, index) => fits(locators[index] ?? ''));
    if (found.length > 0) return found;
  }
  return [];
}

function overlaps(asked: Span, held: Span | undefined): boolean {
  if (!held || asked.first > held.last || asked.last < held.first) return false;
  const isSameUnit = asked.unit === held.unit || [asked, held].every(({ unit }) => PAGE_UNITS.includes(unit));
  return isSameUnit && (asked.within === '' || asked.within === held.within);
}

/** What there is to ask for: each heading, and each run of pages or rows by its two ends. */
export function sectionsAmong(places: { locator: string }[]): string[] {
  const runs = new Map<string, { first: string; last: string }>();
  for (const { locator } of places.filter(({ locator }) => locator !== '')) {
    const [, unit, first = '', last = first] =
      (spanOf(locator) && /^(.*?)s? ([\d:]+)(?:-([\d:]+))?$/.exec(locator)) ?? [];
    runs.set(unit ?? locator, { first: runs.get(unit ?? locator)?.first ?? first, last });
  }
  return [...runs].map(([name, { first, last }]) =>
    first === last ? `${name} ${first}`.trim() : `${name}s ${first}-${last}`,
  );
}
