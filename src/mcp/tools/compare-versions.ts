import * as z from 'zod';
import { fieldChanges } from '../../model/change.ts';
import { compare, summaryOf } from '../../model/comparison.ts';
import { digestOf } from '../../model/digest.ts';
import { RESOURCES } from '../../model/listing.ts';
import type { Passage } from '../../model/passage.ts';
import { type StoredItem, type Version, versionsOf } from '../../store/items.ts';
import { passagesOf } from '../../store/search/passages.ts';
import { fieldText } from '../changes/text.ts';
import { type Context, headingOf } from '../context.ts';
import { differenceLines } from '../files/differences.ts';
import { coversItem, gapsOfFile } from '../files/gaps.ts';
import { type Edition, editionOf, ownPassages, versionDate } from '../files/versions.ts';
import { findItem } from '../item-lookup.ts';
import { refParam } from '../parameters.ts';
import { quoted } from '../text/quoting.ts';
import { joined } from '../text/words.ts';
import { defineTool } from '../tool.ts';

export const compareVersions = defineTool({
  name: 'compare_versions',
  title: 'Compare versions',
  description:
    'What changed between two versions of a file, page, instructions or announcement, by page, slide or heading. By default the latest change to its content.',
  input: {
    ref: refParam,
    from: z.int().min(1).optional().describe('The earlier version'),
    to: z.int().min(1).optional().describe('The later version'),
  },
  reads: RESOURCES,

  async query({ ref, from, to }, context) {
    const stored = await findItem(context, ref);
    const after = await editionOf(stored, to, context);
    const before = await editionOf(stored, from ?? (await lastUnlike(stored, after, context)), context);
    const isReplaced = before.sha256 !== after.sha256;
    // Text that could not be read would pass for text that was removed.
    const unread = [before, after].find(({ content }) => isReplaced && (!content?.reader || content.problem));
    const textOf = (edition: Edition): Promise<Passage[]> =>
      edition.sha256 && isReplaced && !unread ? passagesOf(context.db, edition.sha256) : Promise.resolve([]);
    const texts = await Promise.all([before, after].map(textOf));
    const [was = [], is = []] = [before, after].some(({ content }) => content?.scans_left)
      ? texts.map((passages) => passages.filter(({ ocr }) => !ocr))
      : texts;
    return {
      ...headingOf(stored, context),
      versions: stored.version,
      before: { version: before.version, at: before.version_at },
      after: { version: after.version, at: after.version_at },
      isReplaced,
      unreadVersion: unread?.version,
      fields: fieldChanges(before.item, after.item, context).filter(({ field }) => field !== 'text'),
      differences: [...compare(ownPassages(before.item), ownPassages(after.item)), ...compare(was, is)],
      gaps: await gapsOfFile(stored, after, context),
    };
  },

  covers: (result, context) => coversItem(result, context),

  render({ versions, before, after, isReplaced, unreadVersion, fields, differences, ...heading }, context) {
    const title = `# ${joined([heading.course, quoted(heading.title), `[${heading.ref}]`], ' ')}`;
    const [from, to] = [before, after].map(
      ({ version, at }) => `${version} (${versionDate(heading, at, context)})`,
    );
    if (versions === 1) return { lines: ['', title, `Only one version is stored: ${to}.`] };
    const verdict =
      unreadVersion !== undefined
        ? `The files cannot be compared: version ${unreadVersion} has no readable text.`
        : differences.length > 0
          ? `Differences: ${summaryOf(differences)}.`
          : `The text is the same.${isReplaced ? ' The file is not, so pictures or layout may differ: try view_page.' : ''}`;
    const isMarked = differences.some(({ type }) => type === 'changed');
    return {
      lines: [
        '',
        title,
        `${heading.kind === 'note' ? 'Imported snapshots, version' : 'Version'} ${from} → ${to}, of ${versions}.`,
        ...fields.map((change) => `- ${fieldText(change, context)}`),
        joined([verdict, isMarked && 'Edits are marked [-old-]{+new+}.'], ' '),
        ...differences.flatMap(differenceLines),
      ],
    };
  },
});

/** The newest earlier version with other content, since a rename or a new date makes a version too. */
async function lastUnlike(stored: StoredItem, later: Version, { db }: Context): Promise<number> {
  const contentIn = ({ sha256, item }: Version): string => digestOf([sha256, item.body, item.sections]);
  const earlier = (await versionsOf(db, stored)).filter(({ version }) => version < later.version);
  const unlike = earlier.findLast((each) => contentIn(each) !== contentIn(later));
  return (unlike ?? earlier.at(-1) ?? later).version;
}
