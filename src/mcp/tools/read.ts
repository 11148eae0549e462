import { z } from 'zod';
import { deadlineOf, isWork } from '../../model/deadline.ts';
import { itemPassages } from '../../model/item-text.ts';
import { RESOURCES } from '../../model/listing.ts';
import type { Passage } from '../../model/passage.ts';
import { parseRef } from '../../model/ref.ts';
import { UsageError } from '../../model/user-error.ts';
import { itemById, type StoredItem, type Version, versionsOf } from '../../store/items.ts';
import { entriesByKey } from '../../store/queries/entries.ts';
import { scopesOfItem } from '../../store/scopes.ts';
import { passagesOf } from '../../store/search/passages.ts';
import { type Context, headingOf } from '../context.ts';
import { gradesOfWork, gradeText } from '../grades.ts';
import { findItem } from '../item-lookup.ts';
import { refParam } from '../parameters.ts';
import { instantText } from '../text/dates.ts';
import { detailLines } from '../text/item.ts';
import { blockQuoted, plainOrQuoted, quoted } from '../text/quoting.ts';
import { joined, section, some } from '../text/words.ts';
import { dateNotes, standingText } from '../text/work.ts';
import { defineTool } from '../tool.ts';
import { workOf } from '../work.ts';

const MOST_LOCATORS = 30;

export const read = defineTool({
  name: 'read',
  title: 'Read an item',
  description:
    'Any item in full, by its ref: instructions, rubric, receipt, feedback, attachments, or the text of a document.',
  input: {
    ref: refParam,
    section: z.string().max(300).optional().describe('A locator from search, such as "page 4"'),
    version: z.int().min(1).optional().describe('An earlier version'),
  },
  reads: RESOURCES,

  async query({ ref, section: locator, version }, context) {
    const { db } = context;
    const stored = await findItem(context, ref);
    const versions = await versionsOf(db, stored);
    const shown = versionNumbered(versions, version ?? stored.version);
    const { item } = shown;
    const grade = shown === stored ? await gradeOf(stored, context) : undefined;
    const children = await entriesByKey(db, stored.account_id, [
      ...(item.children ?? []),
      ...(grade?.item.children ?? []),
    ]);
    const own = itemPassages({
      kind: item.kind,
      title: item.title,
      body: item.body,
      sections: item.sections,
    });
    const passages = [...own, ...(shown.sha256 ? await passagesOf(db, shown.sha256) : [])];
    return {
      ...headingOf({ ...stored, item }, context),
      version: shown.version,
      versions: versions.map((each) => ({ version: each.version, at: each.version_at })),
      goneAt: stored.gone_at ?? undefined,
      item,
      work: isWork(item) || deadlineOf(item) ? workOf({ ...stored, item }, context) : undefined,
      grade: grade?.item,
      children: children.map((child) => headingOf(child, context)),
      passages: locator === undefined ? passages : passagesAt(passages, locator),
    };
  },

  covers: async ({ ref }, context) => ({ scopes: await scopesOfItem(context.db, parseRef(ref)?.id ?? 0) }),

  render({ item, work, grade, children, passages, versions, version, goneAt, ...heading }, context) {
    const history = versions.map((each) => `${each.version} (${instantText(each.at, context)})`);
    const header = [
      `# ${joined([heading.course, quoted(heading.title), `[${heading.ref}]`], ' ')} · ${item.kind}`,
      goneAt !== undefined &&
        `No longer visible at the school since ${instantText(goneAt, context)}. This is the last copy.`,
      versions.length > 1 &&
        `Version ${version} of ${versions.length}. Stored: ${some(history.toReversed(), 6)}`,
      heading.url && `Link: ${heading.url}`,
      work &&
        `State: ${joined([standingText(work), ...dateNotes({ ...work, dates: { extendedFrom: work.dates?.extendedFrom } }, context)])}`,
      ...detailLines(item, context),
      grade && `Mark: ${gradeText(grade.mark)}`,
    ];
    const lines = [
      '',
      ...header.flatMap((line) => (line ? [line] : [])),
      ...section(
        item.kind === 'module' ? 'Contents' : 'Attached or linked',
        children.map((child) => `- ${quoted(child.title)} [${child.ref}] · ${child.kind}`),
      ),
      ...passages.flatMap((passage, index) => passageLines(passage, passages[index - 1])),
      ...section(
        'Feedback',
        grade ? itemPassages({ ...grade, facts: undefined }).flatMap(({ text }) => blockQuoted(text)) : [],
      ),
    ];
    return { lines };
  },
});

function versionNumbered(versions: Version[], number: number): Version {
  const found = versions.find(({ version }) => version === number);
  if (found) return found;
  throw new UsageError(`There is no version ${number}. The newest is ${versions.length}.`);
}

async function gradeOf(work: StoredItem, { db }: Context): Promise<StoredItem | undefined> {
  if (work.course_id === null || !isWork(work.item)) return undefined;
  const grade = (await gradesOfWork(db, { courseIds: [work.course_id], accountIds: [] }))(work);
  return grade && itemById(db, grade.id);
}

function passagesAt(passages: Passage[], locator: string): Passage[] {
  const found = passages.filter((passage) => passage.locator.toLowerCase() === locator.trim().toLowerCase());
  if (found.length > 0 || locator === 'details') return found;
  const locators = [...new Set(passages.map((passage) => passage.locator))]
    .filter(Boolean)
    .map(plainOrQuoted);
  throw new UsageError(
    `There is no section ${quoted(locator)}. It has: ${some(locators, MOST_LOCATORS) || 'none'}.`,
  );
}

function passageLines({ locator, text }: Passage, previous?: Passage): string[] {
  const isLabelled = locator !== '' && locator !== previous?.locator && !text.startsWith('#');
  return ['', ...(isLabelled ? [`## ${plainOrQuoted(locator)}`] : []), ...blockQuoted(text)];
}
