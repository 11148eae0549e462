import {
  downloadPathIn,
  each,
  emptyIfMarked,
  expected,
  has,
  NothingOffered,
  textOf,
  webLinkIn,
} from './markup.ts';
import type { Markup, Page } from './markup.ts';
import { filled, rowsOf } from './table.ts';

export interface Notice {
  category: string;
  text: string;
  link?: string;
  path?: string;
}

function noticesIn(panels: Markup, heading: string): Notice[] {
  return each(panels).flatMap((panel) => {
    const category = textOf(panel.find(heading).first());
    return each(panel.find('li'))
      .map((line) => ({ category, text: textOf(line), link: webLinkIn(line), path: downloadPathIn(line) }))
      .filter(({ text }) => text !== '');
  });
}

/** Vellore's, which is on the start page. Undefined where the page has none. */
export function spotlightIn(page: Markup): Notice[] | undefined {
  const panels = page.find('.spotlightMsgDivs');
  return panels.length > 0 || has(page, '#spotlightCanvas') ? noticesIn(panels, 'h5') : undefined;
}

/** Chennai's spotlight is in side panels. Those of the start page may be menus, so only this page's count. */
export const homePage: Page<Notice[]> = {
  name: 'spotlight',
  path: '/home',
  optional: true,
  parse(page) {
    const panels = page.find('.offcanvas:has(.offcanvas-header span):has(.offcanvas-body)');
    if (has(page, '.spotlightMsgDivs') || panels.length === 0) {
      const notices = spotlightIn(page);
      if (!notices) throw new NothingOffered();
      return notices;
    }
    return noticesIn(panels, '.offcanvas-header span');
  },
};

export interface Message {
  /** The course of a class message. */
  course?: string;
  sent?: string;
  text: string;
}

/** A message is a row of a table, or a heading with a label and then its text. */
function messagesPage(name: string, menu: string, labelled: 'course' | 'sent'): Page<Message[]> {
  return {
    name,
    path: menu,
    menu,
    parse(page) {
      const needs = { text: /^(proctor)?messages?$/ };
      const rows = rowsOf(page, { needs, may: { course: /^course/, sent: /date|^sent/ } })?.map((row) => ({
        course: row.text('course'),
        sent: row.text('sent'),
        text: expected(row.text('text')),
      }));
      const headed = each(page.find('h5')).flatMap((heading) => {
        const [label, ...rest] = each(heading.find('span:not(:has(span))')).map(textOf);
        return rest.length > 0 ? [{ [labelled]: label, text: rest.join(' ') }] : [];
      });
      return rows ?? filled(headed) ?? emptyIfMarked(page, /\bno (messages?|data|records?)\b/i);
    },
  };
}

export const classMessagesPage = messagesPage(
  'class messages page',
  '/academics/common/StudentClassMessage',
  'course',
);

export const proctorMessagesPage: Page<Message[]> = {
  ...messagesPage('proctor messages page', '/proctor/viewMessagesSendByProctor', 'sent'),
  optional: true,
};
