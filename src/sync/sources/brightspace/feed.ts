import type { CourseInfo } from '../../../model/course.ts';
import type { DateKind, ItemKind } from '../../../model/item.ts';
import { splitBracket } from '../../feed/bracket.ts';
import type { FeedConvention, FeedEvent } from '../../feed/convention.ts';
import { eventType, plainEvent } from '../../feed/sightings.ts';

/** The end of its summary is all that says which date an entry is. */
const SUFFIXES: [suffix: string, kind: DateKind][] = [
  [' - Due', 'due'],
  [' - Availability Ends', 'closes'],
  [' - Available', 'opens'],
];

const TOOL_LINKS: [prefix: string, id: RegExp][] = [
  ['assignment', /\/dropbox\/.*[?&]db=(\d+)/],
  ['quiz', /\/quizzing\/.*[?&]qi=(\d+)/],
  ['discussion', /\/discussions\/topics\/(\d+)/],
  ['module', /ModuleCO-(\d+)/],
  ['topic', /(?:TopicCO-|\/viewContent\/)(\d+)/],
];

const KINDS: Partial<Record<string, ItemKind>> = {
  assignment: 'assignment',
  quiz: 'quiz',
  discussion: 'discussion',
  module: 'module',
};

export const brightspaceFeed: FeedConvention = {
  matches: ({ productId }) => productId.includes('//D2L//'),

  // It keeps events for years.
  window: () => ({}),

  /** An event made by hand has no link, and names its course only as its location. */
  survey(events, context) {
    if (context.courses.length > 0) return context;
    const courses = new Map<string, CourseInfo>();
    for (const event of events) {
      const { orgUnit, root } = footerOf(event);
      const name = nameIn(event.location ?? '');
      if (orgUnit && name) courses.set(name, courseNamed(name, orgUnit, root));
    }
    for (const { location = '' } of events) {
      const name = nameIn(location);
      if (!courses.has(name) && codeIn(name)) courses.set(name, courseNamed(name));
    }
    return { ...context, courses: [...courses.values()] };
  },

  doubt(events) {
    const aboutWork = events.filter((event) => footerOf(event).toolKey);
    if (aboutWork.length === 0 || aboutWork.some(suffixOf)) return undefined;
    const cause =
      'The calendar feed does not say in English which dates are deadlines, so they show as events.';
    return { code: 'unrecognised', cause };
  },

  observe(event, { courses, memory }) {
    const { orgUnit, toolKey, url, body } = footerOf(event);
    const { course, room } = placeOf(event.location ?? '', orgUnit, courses);
    const eventKey = `event:${/^\d+-(\d+)@/.exec(event.uid)?.[1] ?? event.uid}`;
    const workKey = memory.get(eventKey) ?? toolKey;
    const shared = { url, body, course: course?.key ?? orgUnit };

    const [suffix, dateKind] = suffixOf(event) ?? [];
    const [only, ...more] = event.occurrences;
    const isMoment = only && !only.ends && more.length === 0 && !event.cancelled;
    if (!suffix || !dateKind || !isMoment || (!workKey && dateKind === 'opens')) {
      if (memory.has(eventKey)) return undefined;
      return {
        item: {
          ...plainEvent({ ...event, location: room }, eventType(event.summary)),
          ...shared,
          key: eventKey,
        },
        course,
      };
    }
    const key = workKey ?? eventKey;
    const kind = KINDS[key.split(':')[0] ?? ''] ?? 'task';
    const title = event.summary.slice(0, -suffix.length);
    return { item: { key, kind, title, ...shared, dates: { [dateKind]: only.starts } }, course };
  },
};

function suffixOf({ summary }: FeedEvent): (typeof SUFFIXES)[number] | undefined {
  return SUFFIXES.find(([suffix]) => summary.endsWith(suffix));
}

interface Footer {
  root?: string;
  orgUnit?: string;
  toolKey?: string;
  url?: string;
  /** The description without the footer. */
  body?: string;
}

/**
 * A description ends in `Quizzes:`, `Title - link` and `View event - link`. Links further up are the
 * teacher's own, and may lead to other work.
 */
function footerOf({ summary, description = '' }: FeedEvent): Footer {
  const lines = description.split('\n');
  const takeLine = (): string => {
    while (lines.at(-1)?.trim() === '') lines.pop();
    return lines.pop() ?? '';
  };
  const linkIn = (line: string): string | undefined => / - (https?:\/\/\S+)$/.exec(line)?.[1];

  const eventUrl = linkIn(takeLine());
  const [, root, orgUnit] = /^(.*)\/d2l\/le\/calendar\/(\d+)\/event\//.exec(eventUrl ?? '') ?? [];
  if (!orgUnit) return { body: description || undefined };
  const text = (): string | undefined => lines.join('\n').trim() || undefined;
  const whole = text();
  const toolLine = takeLine();
  const toolUrl = linkIn(toolLine);
  const hasHeading = lines.at(-1)?.endsWith(':') === true;
  const hasTitle = toolUrl !== undefined && summary.startsWith(toolLine.slice(0, -` - ${toolUrl}`.length));
  if (!hasHeading && !hasTitle) return { root, orgUnit, url: eventUrl, body: whole };
  if (hasHeading) lines.pop();
  const [toolKey] = TOOL_LINKS.flatMap(([prefix, pattern]) => {
    const id = pattern.exec(toolUrl ?? '')?.[1];
    return id ? [`${prefix}:${orgUnit}:${id}`] : [];
  });
  return { root, orgUnit, toolKey, url: toolUrl ?? eventUrl, body: text() };
}

/** A location is the course's name, `Room (course name)`, or the school's name. */
function placeOf(
  location: string,
  orgUnit: string | undefined,
  courses: CourseInfo[],
): { course?: CourseInfo; room?: string } {
  const [room, inside] = splitBracket(location, '(', ')');
  const candidates = orgUnit ? courses.filter(({ key }) => key === orgUnit) : courses;
  const whole = candidates.find(({ name }) => name === location);
  const withRoom = whole ? undefined : candidates.find(({ name }) => name === inside);
  if (withRoom) return { course: withRoom, room };
  return { course: whole ?? (orgUnit ? candidates[0] : undefined) };
}

/** With no course list to go by: a name's own bracket holds a code, and a room's holds several words. */
function nameIn(location: string): string {
  const [, inside] = splitBracket(location, '(', ')');
  return inside && (inside.endsWith(')') || inside.split(' ').length > 2) ? inside : location;
}

function codeIn(name: string): string | undefined {
  const [, inside] = splitBracket(name, '(', ')');
  return inside && /^[a-z]{2,}[ ._-]?\d\S*$/i.test(inside) ? inside : undefined;
}

function courseNamed(name: string, orgUnit?: string, root?: string): CourseInfo {
  return { key: orgUnit ?? name, name, code: codeIn(name), url: root && `${root}/d2l/home/${orgUnit ?? ''}` };
}
