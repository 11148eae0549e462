import type { Day } from '../../../../model/when.ts';
import { each, emptyIfMarked, expected, textOf, UnknownLayout, type Page } from './markup.ts';
import { rowsOf, TITLE, TYPE } from './table.ts';
import { dayIn, typeName, valueOf } from './values.ts';

// Only Vellore is known to have all of these widgets.

export const creditsWidget: Page<Record<string, string>> = {
  name: 'CGPA and credits panel',
  path: '/get/dashboard/current/cgpa/credits',
  optional: true,
  parse(page) {
    const pairs = each(page.find('li.list-group-item')).flatMap((line): [string, string][] => {
      const [, label, value] = /^(.+?) ?: ?(.*)$/.exec(textOf(line)) ?? [];
      return label && value && valueOf(value) ? [[label, value]] : [];
    });
    if (!pairs.some(([label]) => /cgpa|credits/i.test(label))) throw new UnknownLayout();
    return Object.fromEntries(pairs);
  },
};

export interface CourseSummaries {
  /** Such as `FALLSEM2026-27`, which is no semester id. */
  term?: string;
  classes: { code: string; title: string; type: string; percentage?: string; remark?: string }[];
}

export const coursesWidget: Page<CourseSummaries> = {
  name: 'courses panel',
  path: '/get/dashboard/current/semester/course/details',
  optional: true,
  parse(page) {
    const needs = { course: /^codecoursename$/, type: TYPE, percentage: /^attendance$/ };
    const rows = rowsOf(page, { needs, may: { remark: /^remarks?$/ } }) ?? emptyIfMarked(page);
    const classes = rows.map((row) => {
      const [, code, title] = /^(\w+) ?- ?(.+)$/.exec(row.text('course') ?? '') ?? [];
      return {
        code: expected(code),
        title: expected(title),
        type: typeName(expected(row.text('type'))),
        percentage: row.text('percentage'),
        remark: row.text('remark'),
      };
    });
    return { term: valueOf(textOf(page.find('.card-header span').eq(1))), classes };
  },
};

export const upcomingWidget: Page<{ course: string; title: string; due: Day }[]> = {
  name: 'upcoming assignments panel',
  path: '/get/upcoming/digital/assignments',
  optional: true,
  parse(page) {
    // VTOP's own markup is broken here: every row lacks its last cell.
    const rows = rowsOf(page, { needs: { course: TITLE, title: /^title$/, due: /^lastdate$/ }, short: 1 });
    return (rows ?? emptyIfMarked(page)).map((row) => ({
      course: expected(row.text('course')),
      title: expected(row.text('title')),
      due: expected(dayIn(row.text('due'))),
    }));
  },
};

export interface EventDay {
  day: Day;
  events: { title: string; category?: string; organiser?: string }[];
}

export const eventsWidget: Page<EventDay[]> = {
  name: 'events panel',
  path: '/get/scheduled/events',
  optional: true,
  parse(page) {
    const cards = each(page.find('div.card:has(.subtitle)'));
    return (cards.length > 0 ? cards : emptyIfMarked(page, /no events scheduled/i)).map((card) => {
      const events = each(card.find('.card-body.small'));
      return {
        day: expected(dayIn(`${textOf(card.find('.h5'))}-${textOf(card.find('.subtitle'))}`)),
        events: (events.length > 0 ? events : emptyIfMarked(card, /no events scheduled/i)).map((event) => ({
          title: expected(valueOf(textOf(event.find('span.card-title')))),
          category: valueOf(textOf(event.find('span.fst-italic'))),
          organiser: valueOf(textOf(event.find('small'))),
        })),
      };
    });
  },
};

/** VTOP calls them feedbacks, but they are surveys for the student to fill in. */
export const surveysWidget: Page<{ title: string; category?: string; status?: string }[]> = {
  name: 'surveys panel',
  path: '/get/last/five/feedbacks',
  optional: true,
  parse(page) {
    const rows = rowsOf(page, {
      needs: { title: /^feedback$/, status: /^status$/ },
      may: { kind: /^category$/ },
    });
    return (rows ?? emptyIfMarked(page)).map((row) => ({
      title: expected(row.text('title')),
      category: row.text('kind'),
      status: row.text('status'),
    }));
  },
};

export const proctorWidget: Page<string | undefined> = {
  name: 'proctor message panel',
  path: '/get/dashboard/proctor/message',
  optional: true,
  fragment: true,
  parse: (page) => valueOf(textOf(page)),
};
