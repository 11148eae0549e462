import * as z from 'zod';
import { gatherBriefing } from '../briefing/briefing.ts';
import { briefingLines } from '../briefing/text.ts';
import { courseParam, parseMoment, rangeOf, rangeParams, rangeText } from '../parameters.ts';
import { defineTool } from '../tool.ts';

export const getBriefing = defineTool({
  name: 'get_briefing',
  title: 'Briefing',
  description:
    'Start here for "catch me up" or "what should I do?": today\'s and tomorrow\'s classes, overdue work, what is due in 7 days with its share of the grade, coming exams, moved dates, new grades, announcements and attendance risks, across all schools.',
  input: {
    days: rangeParams.days,
    since: z.string().max(40).optional().describe('News from a date, or yesterday, 2w (default 3d)'),
    course: courseParam.optional(),
  },
  reads: [
    'coursework',
    'quizzes',
    'discussions',
    'feed',
    'calendar',
    'announcements',
    'inbox',
    'grades',
    'attendance',
  ],

  query({ days, since = '3d' }, context) {
    const range = rangeOf({ days }, { start: context.now, defaultDays: 7 }, context);
    return gatherBriefing(context, range, parseMoment(since, context, 'since'));
  },

  covers: ({ range }) => ({ window: range }),

  render(briefing, context) {
    const { due, range } = briefing;
    return {
      lines: briefingLines(briefing, context),
      none: due.length === 0 ? `unfinished work listed as due ${rangeText(range, context)}` : undefined,
    };
  },
});
