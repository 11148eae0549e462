import * as z from 'zod';
import { entriesOfKinds } from '../../store/queries/entries.ts';
import { headed } from '../context.ts';
import { leftOutLines } from '../left-out.ts';
import { archivedParam, courseParam, parseMoment } from '../parameters.ts';
import { instantText } from '../text/dates.ts';
import { excerpt, openingOf, plainOrQuoted, quoted } from '../text/quoting.ts';
import { count, joined } from '../text/words.ts';
import { defineTool } from '../tool.ts';

const EXCERPT_LENGTH = 280;

export const listAnnouncements = defineTool({
  name: 'list_announcements',
  title: 'Announcements and messages',
  description:
    'Announcements, inbox and proctor messages, newest first, each with its opening. read gives the rest.',
  input: {
    course: courseParam.optional(),
    since: z.string().max(40).optional().describe('A date, or yesterday, 3d, 2w'),
    archived: archivedParam,
  },
  reads: ['announcements', 'inbox'],

  async query({ since }, context) {
    const sinceAt = since === undefined ? undefined : parseMoment(since, context, 'since');
    const options = { withOpening: true, withGone: true, postedSince: sinceAt };
    const entries = await entriesOfKinds(context.db, context.selection, ['announcement', 'message'], options);
    const announcements = entries.map((entry) =>
      headed(entry, context, {
        author: entry.item.author,
        postedAt: entry.item.postedAt,
        firstSeenAt: entry.first_seen_at,
        opening: openingOf(entry.item),
        attachments: entry.item.children?.length ?? 0,
        gone: entry.gone_at !== null,
      }),
    );
    announcements.sort((a, b) => (b.postedAt ?? b.firstSeenAt) - (a.postedAt ?? a.firstSeenAt));
    return { sinceAt, announcements };
  },

  render({ sinceAt, announcements }, context) {
    const lines = announcements.flatMap((each) => [
      '',
      `- ${joined([
        each.postedAt === undefined
          ? `first seen ${instantText(each.firstSeenAt, context)}`
          : instantText(each.postedAt, context),
        joined([each.course, quoted(each.title), `[${each.ref}]`], ' '),
        joined(
          [each.kind === 'message' && 'message', each.author && `from ${plainOrQuoted(each.author)}`],
          ' ',
        ),
        each.attachments > 0 && count(each.attachments, 'file'),
        each.gone && 'no longer visible',
      ])}`,
      ...(each.opening ? [excerpt(each.opening, EXCERPT_LENGTH)] : []),
    ]);
    const since = sinceAt === undefined ? '' : ` since ${instantText(sinceAt, context)}`;
    return {
      lines: [...lines, ...leftOutLines(context)],
      none: announcements.length === 0 ? `announcements or messages${since}` : undefined,
    };
  },
});
