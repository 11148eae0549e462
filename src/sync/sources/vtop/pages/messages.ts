import { downloadPathIn, each, emptyIfMarked, expected, has, textOf, webLinkIn } from './markup.ts';
import type { Markup, Page } from './markup.ts';
import { filled, rowsOf } from './table.ts';

export interface Notice {
  category: string;
  text: string;
  link?: string;
  path?: string;
}

/** Undefined where the page has no spotlight: Vellore's is on the start page, and Chennai's on `/home`. */
export function spotlightIn(page: Markup): Notice[] | undefined {
  const isVellore = has(page, '.spotlightMsgDivs');
  const panels = each(
    page.find(
      isVellore ? '.spotlightMsgDivs' : '.offcanvas:has(.offcanvas-header span):has(.offcanvas-body)',
    ),
  );
  if (panels.length === 0) return undefined;
  return panels.flatMap((panel) => {
    const category = textOf(panel.find(isVellore ? 'h5' : '.offcanvas-header span').first());
    return each(panel.find('li'))
      .map((line) => ({ category, text: textOf(line), link: webLinkIn(line), path: downloadPathIn(line) }))
      .filter(({ text }) => text !== '');
  });
}

export const homePage: Page<Notice[]> = {
  name: 'spotlight',
  path: '/home',
  optional: true,
  parse: (page) => expected(spotlightIn(page)),
};

export interface Message {
  /** The course of a class message, or the date of a proctor's. */
  label?: string;
  text: string;
}

function headedMessages(page: Markup): Message[] {
  const messages = each(page.find('h5')).flatMap((heading) => {
    const [label, ...rest] = each(heading.find('span:not(:has(span))')).map(textOf);
    return rest.length > 0 ? [{ label, text: rest.join(' ') }] : [];
  });
  return filled(messages) ?? emptyIfMarked(page, /\bno (messages?|data|records?)\b/i);
}

const CLASS_MESSAGES = '/academics/common/StudentClassMessage';

export const classMessagesPage: Page<Message[]> = {
  name: 'class messages page',
  path: CLASS_MESSAGES,
  menu: CLASS_MESSAGES,
  parse: headedMessages,
};

const PROCTOR_MESSAGES = '/proctor/viewMessagesSendByProctor';

export const proctorMessagesPage: Page<Message[]> = {
  name: 'proctor messages page',
  path: PROCTOR_MESSAGES,
  menu: PROCTOR_MESSAGES,
  optional: true,
  parse(page) {
    const rows = rowsOf(page, { needs: { text: /^(proctor)?messages?$/ }, may: { date: /date/ } });
    return (
      rows?.map((row) => ({ label: row.text('date'), text: expected(row.text('text')) })) ??
      headedMessages(page)
    );
  },
};
