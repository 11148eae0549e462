import * as z from 'zod';
import { deadlineOf, isWork } from '../../model/deadline.ts';
import { itemPassages } from '../../model/item-text.ts';
import { RESOURCES } from '../../model/listing.ts';
import { itemById, type StoredItem, versionsOf } from '../../store/items.ts';
import { entriesByKey } from '../../store/queries/entries.ts';
import { type Context, headingOf } from '../context.ts';
import { contentLines, excerptOf, passageLines } from '../files/document.ts';
import { coversItem, gapsOfFile } from '../files/gaps.ts';
import { editionOf, ownPassages, snapshotLine, versionDate } from '../files/versions.ts';
import { pageForOcr, recognised } from '../files/viewing.ts';
import { gradesOfWork, gradeText } from '../grades.ts';
import { findItem } from '../item-lookup.ts';
import { refParam } from '../parameters.ts';
import { instantText } from '../text/dates.ts';
import { detailLines } from '../text/item.ts';
import { blockQuoted, quoted } from '../text/quoting.ts';
import { joined, section, some } from '../text/words.ts';
import { dateNotes, standingText } from '../text/work.ts';
import { defineTool } from '../tool.ts';
import { workOf } from '../work.ts';

export const read = defineTool({
  name: 'read',
  title: 'Read an item',
  description:
    'Any item in full, by its ref: instructions, rubric, receipt, feedback, attachments, or the text of a document.',
  input: {
    ref: refParam,
    section: z
      .string()
      .max(300)
      .optional()
      .describe('A locator from search, or a range: "page 4", "slides 3-5"'),
    version: z.int().min(1).optional().describe('An earlier version'),
    ocr: z.boolean().optional().describe('Recognise the image of one page'),
  },
  reads: RESOURCES,

  async query({ ref, section: locator, version, ocr }, context) {
    const { db } = context;
    const stored = await findItem(context, ref);
    const versions = await versionsOf(db, stored);
    const shown = await editionOf(stored, version, context);
    const { item, content } = shown;
    const grade = shown.isNewest ? await gradeOf(stored, context) : undefined;
    const children = await entriesByKey(db, stored.account_id, [
      ...(item.children ?? []),
      ...(grade?.item.children ?? []),
    ]);
    const excerpt = await excerptOf({ own: ownPassages(item), content }, locator, context);
    return {
      ...headingOf({ ...stored, item }, context),
      version: shown.version,
      versions: versions.map((each) => ({ version: each.version, at: each.version_at })),
      goneAt: stored.gone_at ?? undefined,
      item,
      work: isWork(item) || deadlineOf(item) ? workOf({ ...stored, item }, context) : undefined,
      grade: grade?.item,
      children: children.map((child) => headingOf(child, context)),
      content,
      ocrPage: ocr ? pageForOcr(locator, content) : undefined,
      ...excerpt,
      gaps: await gapsOfFile(stored, shown, context),
    };
  },

  covers: (result, context) => coversItem(result, context),

  async render(result, context) {
    const { item, work, grade, children, versions, version, goneAt, content, ocrPage, ...heading } = result;
    const { passages, remark, nextPart } =
      content && ocrPage ? await recognised(content, ocrPage, context) : result;
    const history = versions.map((each) => `${each.version} (${versionDate(item, each.at, context)})`);
    const header = [
      `# ${joined([heading.course, quoted(heading.title), `[${heading.ref}]`], ' ')} · ${item.kind}`,
      snapshotLine(item, versions[version - 1]?.at ?? 0, context),
      goneAt !== undefined &&
        `No longer visible at the school since ${instantText(goneAt, context)}. This is the last copy.`,
      versions.length > 1 &&
        `Version ${version} of ${versions.length}. Stored: ${some(history.toReversed(), 6)}`,
      heading.url && `Link: ${heading.url}`,
      work &&
        `State: ${joined([standingText(work), ...dateNotes({ ...work, dates: { extendedFrom: work.dates?.extendedFrom } }, context)])}`,
      ...detailLines(item, context),
      grade && `Mark: ${gradeText(grade.mark)}`,
      ...(content ? contentLines(content) : []),
      remark,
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
    return { lines, nextPart };
  },
});

async function gradeOf(work: StoredItem, { db }: Context): Promise<StoredItem | undefined> {
  if (work.course_id === null || !isWork(work.item)) return undefined;
  const grade = (await gradesOfWork(db, { courseIds: [work.course_id], accountIds: [] })).gradeOf(work);
  return grade && itemById(db, grade.id);
}
