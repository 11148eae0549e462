import * as z from 'zod';
import { RESOURCES } from '../../model/listing.ts';
import { UsageError, UserError } from '../../model/user-error.ts';
import { passagesFrom, placesCalled } from '../../store/files/text.ts';
import { headingOf } from '../context.ts';
import { passageLines, unitOf } from '../files/document.ts';
import { coversItem, gapsOfFile } from '../files/gaps.ts';
import { editionOf, snapshotLine } from '../files/versions.ts';
import { drawn } from '../files/viewing.ts';
import { findItem } from '../item-lookup.ts';
import { refParam } from '../parameters.ts';
import { oneLine, quoted } from '../text/quoting.ts';
import { joined } from '../text/words.ts';
import { defineTool } from '../tool.ts';

export const viewPage = defineTool({
  name: 'view_page',
  title: 'View a page',
  description:
    'A PDF page, slide, image file or embedded picture as an image. Use it for formulas, diagrams and handwriting; read gives the text.',
  input: {
    ref: refParam,
    page: z.int().min(1).optional().describe('Page or slide; default 1'),
    picture: z.int().min(1).optional().describe('Only [Picture N] of the text'),
    version: z.int().min(1).optional(),
  },
  reads: RESOURCES,

  async query({ ref, page = 1, picture, version }, context) {
    const { db } = context;
    const stored = await findItem(context, ref);
    const edition = await editionOf(stored, version, context);
    const { content, item } = edition;
    if (!content && item.kind !== 'file')
      throw new UsageError(
        `${quoted(item.title)} is no file. read gives its text, and the refs of its files.`,
      );
    const places = content ? await placesCalled(db, content.sha256, `slide ${page}`) : [];
    return {
      ...headingOf({ ...stored, item }, context),
      page,
      picture,
      version: edition.isNewest ? undefined : edition.version,
      versionAt: edition.version_at,
      content,
      slideText: content ? await passagesFrom(db, content.sha256, { from: 0, limit: -1, places }) : [],
      // An image needs no text, so only the download can leave it short.
      gaps: await gapsOfFile(stored, { isNewest: edition.isNewest }, context),
    };
  },

  covers: (result, context) => coversItem(result, context),

  async render({ page, picture, version, versionAt, content, slideText, ...heading }, context) {
    const name = joined([heading.course, quoted(heading.title), `[${heading.ref}]`], ' ');
    if (!content) return { lines: ['', `${name} has not been downloaded, so it cannot be shown.`] };
    const place = joined([
      name,
      version !== undefined && `version ${version}`,
      content.pages !== null && `${unitOf(content)} ${page} of ${content.pages}`,
      picture !== undefined && `picture ${picture}`,
      snapshotLine(heading, versionAt, context),
    ]);
    const view = await drawn(content, { page, picture }, context);
    if (view.state === 'drawn') return { lines: ['', place], image: view.image };
    const reason = oneLine(view.reason);
    if (content.format !== 'slides' || picture !== undefined || view.problem === 'no-such-page')
      throw new UserError(reason);

    const first = await drawn(content, { page, picture: 1 }, context);
    const image = first.state === 'drawn' ? first.image : undefined;
    const given = image
      ? 'Here are its text and its first picture; ask for any other with `picture`.'
      : 'Here is its text.';
    const text = slideText.flatMap((passage, index) => passageLines(passage, slideText[index - 1]));
    return { lines: ['', place, `The slide could not be drawn. ${reason} ${given}`, ...text], image };
  },
});
