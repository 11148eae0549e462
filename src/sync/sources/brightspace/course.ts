import type { ItemKey } from '../../../model/item.ts';
import type { Fields } from '../../http/types.ts';
import { once } from '../../once.ts';
import type { Entries } from '../../wire.ts';
import type { Route } from './api.ts';
import { readContents, type Contents } from './contents.ts';
import { entriesOf, joined, noneIfAbsent } from './side-reads.ts';
import type { Session } from './session.ts';
import {
  discussionTopic,
  folder,
  forum,
  quiz,
  type Discussion,
  type Folder,
  type Quiz,
} from './wire/coursework.ts';
import { gradeValue, type GradeValue } from './wire/grades.ts';

/** One course during one run. Several scopes need each of its lists, which is read once. */
export interface Course extends Session {
  id: string;
  route(path: string, what: string, query?: Fields): Route;
  key(prefix: string, id: string): ItemKey;
  folders(): Promise<Entries<Folder>>;
  quizzes(): Promise<Entries<Quiz>>;
  discussions(): Promise<Entries<Discussion>>;
  gradeValues(): Promise<Entries<GradeValue>>;
  contents(): Promise<Contents>;
}

export function openCourse(session: Session, id: string): Course {
  const { api, le } = session;
  const route: Course['route'] = (path, what, query) => ({ url: `${le}${id}/${path}`, what, query });
  const course: Course = {
    ...session,
    id,
    route,
    key: (prefix, itemId) => `${prefix}:${id}:${itemId}`,
    folders: once(async () =>
      keep(
        await api.array(route('dropbox/folders/', 'the assignment list'), folder),
        (each) => !each.IsHidden,
      ),
    ),
    quizzes: once(async () =>
      keep(await api.linked(route('quizzes/', 'the quiz list'), quiz), (each) => each.IsActive !== false),
    ),
    discussions: once(() => readForums(course)),
    gradeValues: once(async () => {
      const values = await noneIfAbsent(
        api.array(route('grades/values/myGradeValues/', 'your grades'), gradeValue),
      );
      return values ?? { items: [] };
    }),
    contents: once(() => readContents(course)),
  };
  return course;
}

function keep<T>({ items, problem }: Entries<T>, isVisible: (item: T) => boolean): Entries<T> {
  return { items: items.filter(isVisible), problem };
}

async function readForums(course: Course): Promise<Entries<Discussion>> {
  const forums = keep(
    await course.api.array(course.route('discussions/forums/', 'the forum list'), forum),
    (each) => !each.IsHidden,
  );
  const lists = await Promise.all(
    forums.items.map(async (each) => {
      const route = course.route(`discussions/forums/${each.ForumId}/topics/`, "a forum's topics");
      const { items, problem } = await entriesOf(() => course.api.array(route, discussionTopic));
      return { items: items.map((topic) => ({ ...topic, forum: each })), problem };
    }),
  );
  return keep(joined([{ ...forums, items: [] }, ...lists]), (topic) => !topic.IsHidden);
}
