import type { CampusFile, CampusPost } from '../campus.ts';
import type { Incoming, Reply } from '../loopback.ts';
import { tableOfContents } from './content.ts';
import { topicFile } from './downloads.ts';
import { categories, columns, finalValue, myValues } from './gradebook.ts';
import {
  answer,
  attachment,
  fileReply,
  FORBIDDEN,
  instant,
  linkPage,
  NOT_AUTHORIZED,
  NOT_FOUND,
  numberedPage,
  richText,
  SERVER_FAULT,
} from './payload.ts';
import type { CourseScene } from './quirks.ts';
import {
  discussionTopic,
  entityPath,
  folder,
  forumId,
  forums,
  listedWork,
  mySubmissions,
  posts,
  quiz,
  rubrics,
  type Work,
} from './work.ts';

/** The first and the last number of a route: the item, and the file or entry within it. */
interface Ids {
  item: number;
  last: number;
}

type Route = (scene: CourseScene, request: Incoming, ids: Ids) => Reply;

/** Each route below `le/{version}/{course}/`, with `#` for a number. */
const ROUTES: Record<string, Route> = {
  'dropbox/folders/': (scene) => answer(listedWork(scene, 'assignment').map(folder)),
  'dropbox/folders/#/attachments/#': folderFile((work) => work.attachments),
  'dropbox/folders/#/submissions/': () => NOT_AUTHORIZED,
  'dropbox/folders/#/submissions/mysubmissions/': (scene, _, { item }) =>
    detail(scene, 'assignment', item, (work) => answer(mySubmissions(scene, work))),
  'dropbox/folders/#/submissions/#/files/#': folderFile((work) => [work.own.submittedFile]),
  'dropbox/folders/#/feedback/user/#/attachments/#': feedbackFile(),
  'dropbox/folders/#/feedback/group/#/attachments/#': feedbackFile(),
  'rubrics/': (scene, { url }) =>
    detail(scene, 'assignment', Number(url.searchParams.get('objectId')), (work) => answer(rubrics(work))),

  'quizzes/': (scene, { url }) => linkPage(scene, url, listedWork(scene, 'quiz'), quiz),
  'quizzes/#/attempts/': () => NOT_AUTHORIZED,
  'quizzes/#/questions/': () => NOT_AUTHORIZED,

  'discussions/forums/': (scene) => answer(forums(scene)),
  'discussions/forums/#/topics/': (scene, _, { item }) =>
    item === forumId(scene) ? answer(listedWork(scene, 'discussion').map(discussionTopic)) : NOT_FOUND,
  'discussions/forums/#/topics/#/posts/': (scene, { url }, { last }) =>
    detail(scene, 'discussion', last, (work) => numberedPage(url, posts(scene, work))),

  'news/': (scene) => answer(scene.course.announcements.map((post) => newsItem(scene, post))),
  'news/#/attachments/#': (scene, request, { item, last }) => {
    const post = scene.course.announcements.find(({ id }) => id === item);
    return fileReply(
      scene,
      request,
      post?.attachments.find(({ id }) => id === last),
    );
  },

  'grades/': (scene) => answer(columns(scene)),
  'grades/categories/': (scene) => answer(categories(scene)),
  'grades/schemes/': () => FORBIDDEN,
  'grades/values/myGradeValues/': (scene) => answer(myValues(scene)),
  'grades/final/values/myGradeValue': (scene) => {
    const value = finalValue(scene);
    return value ? answer(value) : NOT_FOUND;
  },

  'content/toc': (scene, { url }) => {
    const ignoreDates = url.searchParams.get('ignoreDateRestrictions') === 'true';
    return ignoreDates && scene.quirks.enforcesDates
      ? FORBIDDEN
      : answer(tableOfContents(scene, ignoreDates));
  },
  'content/topics/#/file': (scene, request, { item }) => topicFile(scene, request, item, 'api'),

  overview: ({ course, own }) =>
    course.syllabus
      ? answer({
          Description: richText(course.syllabus),
          HasAttachment: own.overviewAttachment !== undefined,
        })
      : NOT_FOUND,
  'overview/attachment': (scene, request) => fileReply(scene, request, scene.own.overviewAttachment),

  'checklists/': (scene, { url }) =>
    linkPage(scene, url, scene.own.checklists ?? [], ({ id, name }) => ({
      ChecklistId: id,
      Name: name,
      Description: richText(),
    })),
  'checklists/#/items/': (scene, { url }, { item }) => {
    const checklist = scene.own.checklists?.find(({ id }) => id === item);
    if (!checklist) return NOT_FOUND;
    return linkPage(scene, url, checklist.items, ({ id, name, dueAt }) => ({
      ChecklistItemId: id,
      CategoryId: 1,
      Name: name,
      Description: richText(),
      DueDate: instant(dueAt),
    }));
  },
};

export function courseRoute(scene: CourseScene, request: Incoming, route: string): Reply {
  const respond = ROUTES[route.replace(/\d+/g, '#')];
  if (!respond) return NOT_FOUND;
  const [tool] = route.split('/');
  const status = Object.entries(scene.own.tools ?? {}).find(([name]) => name === tool)?.[1];
  if (status === 500) return SERVER_FAULT;
  if (status === 403) return tool === 'grades' || tool === 'content' ? FORBIDDEN : NOT_AUTHORIZED;
  const numbers = route.match(/\d+/g) ?? [];
  return respond(scene, request, { item: Number(numbers[0]), last: Number(numbers.at(-1)) });
}

function detail(scene: CourseScene, kind: Work['kind'], id: number, respond: (work: Work) => Reply): Reply {
  const work = listedWork(scene, kind).find((each) => each.id === id);
  if (!work) return NOT_FOUND;
  if (work.own.detail) return work.own.detail === 403 ? NOT_AUTHORIZED : SERVER_FAULT;
  return respond(work);
}

function folderFile(
  filesOf: (work: Work, scene: CourseScene, url: URL) => (CampusFile | undefined)[],
): Route {
  return (scene, request, { item, last }) => {
    const work = listedWork(scene, 'assignment').find(({ id }) => id === item);
    return fileReply(
      scene,
      request,
      work && filesOf(work, scene, request.url).find((file) => file?.id === last),
    );
  };
}

function feedbackFile(): Route {
  return folderFile((work, scene, url) =>
    work.grade?.released && url.pathname.includes(`/${entityPath(scene, work)}/`)
      ? [work.own.feedbackFile]
      : [],
  );
}

function newsItem({ quirks }: CourseScene, post: CampusPost): object {
  const { pinnedAt, draft } = quirks.news?.[post.id] ?? {};
  return {
    PinnedDate: instant(pinnedAt),
    Id: post.id,
    IsHidden: false,
    Attachments: post.attachments.map(attachment),
    CreatedBy: 31,
    CreatedDate: instant(post.postedAt),
    LastModifiedDate: instant(pinnedAt ?? post.postedAt),
    Title: post.title,
    Body: richText(post.html),
    StartDate: instant(post.postedAt),
    EndDate: null,
    IsGlobal: false,
    IsPublished: !draft,
    IsPinned: pinnedAt !== undefined,
    SortOrder: 0,
  };
}
