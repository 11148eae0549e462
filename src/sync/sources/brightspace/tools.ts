import type { Dates, Observation } from '../../../model/item.ts';
import type { Instant } from '../../../model/when.ts';
import { when } from '../../item-fields.ts';
import type { Course } from './course.ts';

/** What names an item, whichever list it was seen in. */
export type Heading = Pick<Observation, 'key' | 'kind' | 'title' | 'url'>;

interface Tool {
  kind: Heading['kind'];
  /** Its number in the table of contents, and its name in the calendar. */
  activityType?: number;
  entityType: string;
  page(course: string, id: string): string;
}

const courseHome = (course: string): string => `/d2l/home/${course}`;

/** Each of Brightspace's tools counts its own ids, so a key starts with the tool. */
const TOOLS = {
  assignment: {
    kind: 'assignment',
    activityType: 3,
    entityType: 'D2L.LE.Dropbox.Dropbox',
    page: (course, id) => `/d2l/lms/dropbox/user/folder_submit_files.d2l?db=${id}&grpid=0&ou=${course}`,
  },
  quiz: {
    kind: 'quiz',
    activityType: 4,
    entityType: 'D2L.LE.Quizzing.Quiz',
    page: (course, id) => `/d2l/lms/quizzing/user/quiz_summary.d2l?qi=${id}&ou=${course}`,
  },
  forum: {
    kind: 'discussion',
    activityType: 5,
    entityType: 'D2L.LE.Discussions.DiscussionForum',
    page: courseHome,
  },
  discussion: {
    kind: 'discussion',
    activityType: 6,
    entityType: 'D2L.LE.Discussions.DiscussionTopic',
    page: courseHome,
  },
  survey: { kind: 'task', activityType: 12, entityType: 'D2L.LE.Survey.Survey', page: courseHome },
  'checklist-item': { kind: 'task', entityType: 'D2L.LE.Checklist.ChecklistItem', page: courseHome },
  module: { kind: 'module', entityType: 'D2L.LE.Content.ContentObject.ModuleCO', page: courseHome },
  topic: {
    kind: 'link',
    entityType: 'D2L.LE.Content.ContentObject.TopicCO',
    page: (course, id) => `/d2l/le/content/${course}/viewContent/${id}/View`,
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;

const isToolName = (name: string): name is ToolName => Object.hasOwn(TOOLS, name);

export function toolWhere(matches: (tool: Tool) => boolean): ToolName | undefined {
  return Object.keys(TOOLS)
    .filter(isToolName)
    .find((name) => matches(TOOLS[name]));
}

export function headingOf(course: Course, tool: ToolName, id: string, title: string): Heading {
  const { kind, page } = TOOLS[tool];
  return { key: course.key(tool, id), kind, title, url: course.root + page(course.id, id) };
}

/** The heading of the item that a key of this source stands for. */
export function headingFrom(course: Course, key: string, title: string): Heading | undefined {
  const [tool = '', , id] = key.split(':');
  return isToolName(tool) && id ? headingOf(course, tool, id, title) : undefined;
}

export function datesOf(opens?: Instant, due?: Instant, closes?: Instant): Dates {
  return { opens: when(opens), due: when(due), closes: when(closes) };
}
