import { placesText, spanOf } from '../../model/locator.ts';
import type { Passage } from '../../model/passage.ts';
import { UsageError } from '../../model/user-error.ts';
import type { Content } from '../../store/files/contents.ts';
import { passagesFrom, type Place, placesCalled, placesIn } from '../../store/files/text.ts';
import type { Context } from '../context.ts';
import { blockQuoted, plainOrQuoted, quoted } from '../text/quoting.ts';
import { count, some } from '../text/words.ts';
import { pagesAsked, placesAt, sectionsAmong } from './sections.ts';

export interface Excerpt {
  passages: Passage[];
  /** What is missing from them, and how to get at it. */
  remark?: string;
  nextPart?: string;
}

/** Leaves room on a page for an item's header. */
const PART_LENGTH = 8500;
const MOST_PASSAGES = 150;
const MOST_LOCATORS = 30;

/** An item's own text and its file's, or one section of them. A reader who pages gets one part of the file. */
export async function excerptOf(
  { own, content }: { own: Passage[]; content?: Content },
  section: string | undefined,
  context: Context,
): Promise<Excerpt> {
  const places = section === undefined || !content ? undefined : await placesFor(content, section, context);
  const ownAsked = section === undefined ? own : placesAt(own, section);
  if (section !== undefined && ownAsked.length + (places?.length ?? 0) === 0)
    await requireSection(own, content, section, context);
  if (!content) return { passages: ownAsked };
  const { passages, nextPart } = await partOf(content, places, context);
  const shown = [...(context.part ? [] : ownAsked), ...passages];
  const isBlank = shown.length === 0 && section !== 'details' && content.reader !== null && !content.problem;
  const advice = content.pages === null ? '' : ' Try `ocr`, or view_page.';
  return {
    passages: shown,
    nextPart,
    remark: isBlank ? `No text is stored for ${section ? 'that section' : 'this file'}.${advice}` : undefined,
  };
}

async function placesFor({ sha256 }: Content, section: string, { db }: Context): Promise<Place[]> {
  const span = spanOf(section);
  const exact = span ? await placesCalled(db, sha256, section.trim()) : [];
  if (exact.length > 0) return exact;
  const isOneNumber = span?.first === span?.last && span?.unit !== 'time';
  return placesAt(await placesIn(db, sha256, isOneNumber ? span?.first : undefined), section);
}

/** Passes where the section is there but has no text, which the answer then explains. */
async function requireSection(
  own: Passage[],
  content: Content | undefined,
  section: string,
  { db }: Context,
): Promise<void> {
  const page = pagesAsked(section)?.first ?? 0;
  if (section === 'details' || content?.problem || (page >= 1 && page <= (content?.pages ?? 0))) return;
  const places = [...own, ...(content ? await placesIn(db, content.sha256) : [])];
  const locators = sectionsAmong(places);
  if (locators.length > 0) {
    throw new UsageError(
      `There is no section ${quoted(section)}. It has: ${some(locators.map(plainOrQuoted), MOST_LOCATORS)}.`,
    );
  }
  if (own.length > 0) throw new UsageError('This item has no sections. Read it without one.');
}

async function partOf(
  content: Content,
  places: Place[] | undefined,
  { db, part }: Context,
): Promise<Excerpt> {
  const { sha256 } = content;
  if (part === undefined) return { passages: await passagesFrom(db, sha256, { from: 0, limit: -1, places }) };
  // New bytes, or OCR of a further page, would move the positions between two pages of an answer.
  const partAt = (position: number): string => `${position}-${sha256.slice(0, 4)}-${content.scans_left}`;
  const from = Number.parseInt(part || '0');
  if (part && part !== partAt(from))
    throw new UsageError('That cursor does not fit this file, which may have changed. Ask again without it.');
  const passages = await passagesFrom(db, sha256, { from, limit: MOST_PASSAGES + 1, places });
  let room = PART_LENGTH;
  const next = passages.find(
    (passage, index) => (room -= passageLines(passage).join('\n').length + 1) < 0 || index === MOST_PASSAGES,
  );
  if (!next) return { passages };
  return { passages: passages.slice(0, passages.indexOf(next)), nextPart: partAt(next.position) };
}

export function passageLines({ locator, text, ocr, page }: Passage, previous?: Passage): string[] {
  const opensWithLocator =
    text.startsWith('#') && page === undefined && !spanOf(locator) && !locator.includes(', ');
  const isLabelled =
    locator !== '' && (locator !== previous?.locator || ocr !== previous.ocr) && !opensWithLocator;
  const label = `## ${locatorText(locator)}${ocr ? ' (OCR text, which may be wrong)' : ''}`;
  return ['', ...(isLabelled ? [label] : []), ...blockQuoted(text)];
}

/** A time is ours though it has colons. Any other locator may hold the document's words. */
export const locatorText = (locator: string): string =>
  /^time [\d:-]+$/.test(locator) ? locator : plainOrQuoted(locator);

export const unitOf = ({ format }: Pick<Content, 'format'>): string =>
  format === 'slides' ? 'slide' : 'page';

/** What a reader should know about a file's text. */
export function contentLines(content: Pick<Content, 'format' | 'pages' | 'scans' | 'omissions'>): string[] {
  const { format, pages, scans, omissions } = content;
  const scanned = some(placesText(scans.map((page) => `${unitOf(content)} ${page}`)), MOST_LOCATORS);
  return [
    ...(format === 'image' ? ['A picture: view_page shows it.'] : []),
    ...(format !== 'image' && pages !== null
      ? [`Length: ${count(pages, unitOf(content))}. view_page shows one, for figures and formulas.`]
      : []),
    ...(format !== 'image' && scanned ? [`Only OCR or view_page can read ${scanned}.`] : []),
    ...omissions.map((omission) => `Not read: ${quoted(omission, 300)}`),
  ];
}
