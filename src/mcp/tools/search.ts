import * as z from 'zod';
import { ITEM_KINDS } from '../../model/item.ts';
import { RESOURCES } from '../../model/listing.ts';
import { DEFAULT_HITS, type Place, search as searchStore } from '../../store/search/search.ts';
import { type Context, headed, type Heading } from '../context.ts';
import { coversSearch } from '../files/gaps.ts';
import { courseParam } from '../parameters.ts';
import { blockQuoted, plainOrQuoted, quoted } from '../text/quoting.ts';
import { joined, some } from '../text/words.ts';
import { defineTool } from '../tool.ts';

interface Location extends Heading {
  locator: string;
}

interface Result extends Location {
  snippet: string;
  notes: string[];
  copies: Location[];
  further: string[];
}

const LONGEST_QUERY = 1000;
const MOST_HITS = 50;
const MOST_LISTED = 6;

export const search = defineTool({
  name: 'search',
  title: 'Search everything',
  description:
    'Ranked passages from files, slides, pages, instructions, announcements and feedback, past courses included. Takes words, a question or a "quoted phrase". Matches words, not meanings: try synonyms. Pass a ref and locator to read.',
  input: {
    query: z.string().trim().min(1, 'Give something to search for').max(LONGEST_QUERY),
    course: courseParam.optional(),
    kind: z.enum(ITEM_KINDS).optional(),
    limit: z.int().min(1).max(MOST_HITS).optional().describe(`Default ${DEFAULT_HITS}`),
  },
  reads: RESOURCES,
  spansArchive: () => true,

  async query({ query, kind, limit }, context) {
    const { hits, ...rest } = await searchStore(context.db, query, {
      courseIds: context.chosen && [context.chosen.id],
      kinds: kind && [kind],
      limit,
    });
    const results = hits.map((hit): Result => {
      const status = context.courseById.get(hit.courseId)?.status ?? 'current';
      const notes = [
        status !== 'current' && 'past course',
        hit.gone && 'no longer visible',
        hit.kind === 'note' && 'imported snapshot',
        hit.ocr && 'OCR text',
      ];
      return Object.assign(locationOf(hit, context), {
        snippet: hit.snippet,
        notes: notes.filter((note) => note !== false),
        copies: hit.copies.map((copy) => locationOf(copy, context)),
        further: hit.further,
      });
    });
    return { query, kind, results, ...rest };
  },

  covers: (_result, context) => coversSearch(context),

  render({ query, kind, results, more, unknown, loosened }) {
    if (results.length === 0) {
      return { lines: [], none: `match for ${quoted(query)}${kind ? ` in items of kind ${kind}` : ''}` };
    }
    const absent = unknown.filter(({ replacement }) => !replacement).map(({ word }) => quoted(word));
    const remarks = [
      ...(loosened
        ? ['Nothing has the quoted words in that order, so they were searched for separately.']
        : []),
      ...unknown.flatMap(({ word, replacement }) =>
        replacement
          ? `Nothing has ${quoted(word)}. Did you mean ${quoted(replacement)}? Searched for that.`
          : [],
      ),
      ...(absent.length > 0
        ? [`Nothing has ${some(absent, MOST_LISTED)}; these match the other words.`]
        : []),
    ];
    const closing = more ? ['', 'More passages match: narrow the query, or raise the limit.'] : [];
    return { lines: [...remarks, '', ...results.flatMap(resultLines), ...closing] };
  },
});

function locationOf({ itemId, courseId, kind, title, locator }: Place, context: Context): Location {
  return headed({ id: itemId, course_id: courseId, item: { kind, title } }, context, { locator });
}

function resultLines(result: Result): string[] {
  const { ref, kind, snippet, notes, copies, further } = result;
  const copyText = (copy: Location): string =>
    copy.ref === ref ? plainOrQuoted(copy.locator) : locationText(copy);
  return [
    `- ${joined([locationText(result), kind !== 'file' && kind, ...notes])}`,
    ...(snippet ? blockQuoted(snippet).map((line) => `  ${line}`) : []),
    ...(copies.length > 0 ? [`  Nearly the same: ${some(copies.map(copyText), MOST_LISTED)}`] : []),
    ...(further.length > 0 ? [`  Also in ${ref}: ${some(further.map(plainOrQuoted), MOST_LISTED)}`] : []),
  ];
}

function locationText({ course, title, ref, locator }: Location): string {
  return joined([course, quoted(title), `[${ref}]`, locator && plainOrQuoted(locator)], ' ');
}
