import type { Observation } from '../../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../../model/listing.ts';
import { labelled } from '../../../item-fields.ts';
import { once } from '../../../once.ts';
import { attempt } from '../../../source-error.ts';
import type { ScopeReader } from '../../../source.ts';
import { proctorWidget } from '../pages/dashboard.ts';
import { classMessagesPage, homePage, proctorMessagesPage, spotlightIn } from '../pages/messages.ts';
import type { Notice } from '../pages/messages.ts';
import { asMarkdown, failWith, keyFrom, type Reading } from '../reading.ts';
import { isFilePath } from '../rules.ts';
import { coursesIn, type Terms } from '../terms.ts';

const CLASS_MESSAGES: Scope = { resource: 'announcements', part: 'class messages' };
const PROCTOR_MESSAGES: Scope = { resource: 'inbox', part: 'proctor messages' };
const PROCTOR_NOTICE: Scope = { resource: 'inbox', part: "proctor's dashboard notice" };
const LONGEST_TITLE = 80;

/** Nothing here has an id, and seldom a date. */
export function newsScopes(reading: Reading, terms: Terms): ScopeReader[] {
  const { session } = reading;
  const proctorMessages = once(() => session.read(proctorMessagesPage));

  /** Messages expire from their page, and stay here. The same words sent again later are a new message. */
  async function withExpired(scope: Scope, shown: Observation[]): Promise<Listing<Observation>> {
    const known = await reading.known(scope);
    const items = new Map<string, Observation>();
    for (const message of shown) {
      let { key } = message;
      while (items.has(key) || known.get(key)?.memo?.expired) key = keyFrom(message.kind, key);
      items.set(key, { ...message, key });
    }
    const expired = [...known.values()].filter(({ key }) => !items.has(key));
    return listingOf([
      ...items.values(),
      ...expired.map((message) => ({ ...message, memo: { expired: 'yes' } })),
    ]);
  }

  async function readClassMessages(): Promise<Listing<Observation>> {
    const running = terms.taken().toSorted((a, b) => Number(terms.isOver(a)) - Number(terms.isOver(b)));
    const courses = running.flatMap(coursesIn);
    const items = (await session.read(classMessagesPage)).map(
      ({ course: label = '', sent, text }): Observation => {
        const words = label.split(/\W+/);
        const course =
          courses.find(({ code }) => words.includes(code)) ?? courses.find(({ name }) => name === label);
        return {
          key: keyFrom('announcement', label, sent, text),
          kind: 'announcement',
          ...titled(text),
          course: course?.key,
          facts: labelled({ Class: course ? undefined : label, Sent: sent }),
        };
      },
    );
    return withExpired(CLASS_MESSAGES, items);
  }

  async function readSpotlight(): Promise<Listing<Observation>> {
    const notices = spotlightIn(session.startPage) ?? (await session.read(homePage));
    return listingOf([...new Map(notices.flatMap(noticeItems).map((item) => [item.key, item])).values()]);
  }

  async function readProctorMessages(): Promise<Listing<Observation>> {
    const items = (await proctorMessages()).map(({ sent, text }) => proctorMessage(text, sent));
    return withExpired(PROCTOR_MESSAGES, items);
  }

  async function readProctorNotice(): Promise<Listing<Observation>> {
    const { value: listed } = await attempt(proctorMessages);
    const { value: text, problem } = await attempt(() => session.read(proctorWidget));
    // A campus that lists the messages and has no such panel hides nothing.
    if (problem && !(listed && problem.code === 'closed')) failWith(problem);
    // While the list fails, what it held must not come in again from the panel.
    const stored = [...(await reading.known(PROCTOR_MESSAGES)).values()];
    const told = listed?.map((each) => each.text) ?? stored.map(({ title }) => title.replace(/…$/, ''));
    const isNew = text && !told.some((words) => text.includes(words));
    return withExpired(PROCTOR_NOTICE, isNew ? [proctorMessage(text)] : []);
  }

  return [
    { ...CLASS_MESSAGES, read: readClassMessages },
    { resource: 'announcements', part: 'spotlight', read: readSpotlight },
    { ...PROCTOR_MESSAGES, read: readProctorMessages },
    { ...PROCTOR_NOTICE, read: readProctorNotice },
  ];
}

/** A message has no subject, so its first sentence stands in. A stop after "Dr" or an initial ends none. */
function titled(text: string): Pick<Observation, 'title' | 'body'> {
  const [, sentence = text, rest] = /^(.*?(?:[a-z]{4}|\d)[!?]?)(?:\.|(?<=[!?])) (.+)/i.exec(text) ?? [];
  if (sentence.length <= LONGEST_TITLE) return { title: sentence, body: rest && asMarkdown(rest) };
  return { title: `${sentence.slice(0, LONGEST_TITLE).replace(/ \S*$/, '')}…`, body: asMarkdown(text) };
}

function proctorMessage(text: string, sent?: string): Observation {
  const key = keyFrom('message', sent, text);
  return { key, kind: 'message', ...titled(text), author: 'Proctor', facts: labelled({ Sent: sent }) };
}

function noticeItems({ category, text, link, path }: Notice): Observation[] {
  const files: Observation[] =
    path && isFilePath(path)
      ? [
          {
            key: keyFrom('file', path),
            kind: 'file',
            origin: 'link',
            title: text,
            file: { name: text, folder: 'Spotlight', handle: { path } },
          },
        ]
      : [];
  const notice: Observation = {
    key: keyFrom('spotlight', category, text, link ?? path),
    kind: 'announcement',
    title: text,
    author: `Spotlight: ${category}`,
    url: link,
    children: files.map(({ key }) => key),
  };
  return [notice, ...files];
}
