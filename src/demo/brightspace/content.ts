import type { CampusFile, CampusModule } from '../campus.ts';
import { activityCode, activityId, instant, richText } from './payload.ts';
import type { ContentQuirks, CourseScene } from './quirks.ts';
import { columnId, visibleWork, type Work } from './work.ts';

export interface Topic {
  id: number;
  title: string;
  activityType: number;
  type: 'File' | 'Link' | 'ContentService';
  url: string;
  own: ContentQuirks;
  file?: CampusFile;
  work?: Work;
}

const topicIdOf = (work: Work): number => work.id + 5_000_000;

const TOOLS = {
  assignment: { name: 'dropbox', activityType: 3 },
  quiz: { name: 'quiz', activityType: 4 },
  discussion: { name: 'discuss', activityType: 6 },
};

export function courseFolder({ course }: CourseScene): string {
  return `/content/enforced/${course.id}-${course.code.replace(/\W/g, '')}/`;
}

function pageFile({ id, title, html, editedAt }: CampusModule['pages'][number]): CampusFile {
  const page = `<!DOCTYPE html><html><head><meta charset="utf-8"></head><body>${html}</body></html>`;
  const name = `${title.replaceAll('/', '-')}.html`;
  return { id, name, mediaType: 'text/html', modifiedAt: editedAt, bytes: () => Buffer.from(page) };
}

export function topicsOf(scene: CourseScene, module: CampusModule): Topic[] {
  const { course, quirks, own } = scene;
  const ownOf = (id: number): ContentQuirks => quirks.content?.[id] ?? {};
  const fileTopic = (file: CampusFile, title: string): Topic => ({
    id: file.id,
    title: ownOf(file.id).title ?? title,
    activityType: 1,
    type: 'File',
    url: courseFolder(scene) + file.name,
    own: ownOf(file.id),
    file,
  });
  const topics = [
    ...module.pages.map((page) => fileTopic(pageFile(page), page.title)),
    ...module.files.map((file) => fileTopic(file, file.name)),
  ];
  if (module.id === course.modules[0]?.id) {
    for (const { id, title, url } of own.links ?? []) {
      const link = url === undefined ? hostedMedia(id) : ({ activityType: 2, type: 'Link', url } as const);
      topics.push({ id, title, own: ownOf(id), ...link });
    }
    topics.push(
      ...visibleWork(scene).flatMap((work) => (work.own.inContent ? [workTopic(scene, work)] : [])),
    );
  }
  return topics.filter((topic) => topic.own.state !== 'hidden');
}

function hostedMedia(id: number): Pick<Topic, 'activityType' | 'type' | 'url'> {
  return { activityType: 1, type: 'ContentService', url: `d2l:brightspace:content:us-east-1:video:${id}` };
}

function workTopic({ course }: CourseScene, work: Work): Topic {
  const { name, activityType } = TOOLS[work.kind];
  const url = `/d2l/common/dialogs/quickLink/quickLink.d2l?ou=${course.id}&type=${name}&rcode=${activityCode(work.id)}`;
  const own = { dueAt: work.own.inContent?.dueAt ?? work.dueAt };
  return { id: topicIdOf(work), title: work.title, activityType, type: 'Link', url, own, work };
}

export function visibleModules({ course, quirks }: CourseScene): (CampusModule & { own: ContentQuirks })[] {
  return course.modules
    .map((module) => ({ ...module, own: quirks.content?.[module.id] ?? {} }))
    .filter(({ own }) => own.state !== 'hidden');
}

function withinDates(
  { campus }: CourseScene,
  { opensAt = -Infinity, closesAt = Infinity }: ContentQuirks,
): boolean {
  return opensAt <= campus.now && campus.now < closesAt;
}

/** A topic, and whether the student may open it now. */
export function findTopic(
  scene: CourseScene,
  matches: (topic: Topic) => boolean,
): (Topic & { open: boolean }) | undefined {
  for (const module of visibleModules(scene)) {
    const topic = topicsOf(scene, module).find(matches);
    if (!topic) continue;
    return {
      ...topic,
      open: [module.own, topic.own].every((own) => own.state !== 'locked' && withinDates(scene, own)),
    };
  }
  return undefined;
}

export function tableOfContents(scene: CourseScene, ignoreDates: boolean): object {
  const listed = ({ own }: { own: ContentQuirks }): boolean => ignoreDates || withinDates(scene, own);
  return {
    Modules: visibleModules(scene)
      .filter(listed)
      .map((module, index) => ({
        ModuleId: module.id,
        Title: module.title,
        ...placement(module.own, index),
        DefaultPath: courseFolder(scene),
        Modules: [],
        Topics: topicsOf(scene, module).filter(listed).map(tocTopic),
      })),
  };
}

function placement(own: ContentQuirks, index: number): object {
  return {
    SortOrder: index + 1,
    StartDateTime: instant(own.opensAt),
    EndDateTime: instant(own.closesAt),
    IsHidden: false,
    IsLocked: own.state === 'locked',
    Description: own.description === undefined ? null : richText(own.description),
  };
}

function tocTopic({ id, title, activityType, type, url, own, file, work }: Topic, index: number): object {
  return {
    TopicId: id,
    Identifier: String(id),
    TypeIdentifier: type,
    Title: title,
    Url: own.state === 'broken' ? null : url,
    ...placement(own, index),
    Bookmarked: false,
    Unread: !own.visited,
    IsBroken: own.state === 'broken',
    IsExempt: work?.own.inContent?.exempt ?? false,
    CompletionType: 2,
    ActivityType: activityType,
    ActivityId: work ? activityId(TOOLS[work.kind].name, work.id) : null,
    ToolId: work ? 19 : null,
    ToolItemId: work?.id ?? null,
    GradeItemId: work ? columnId(work) : null,
    LastModifiedDate: instant(file?.modifiedAt),
  };
}

/** The modules and topics that have a date. */
export function scheduledItems(scene: CourseScene): object[] {
  const item = (id: number, title: string, own: ContentQuirks, topic?: Topic): object[] => {
    if ((own.opensAt ?? own.dueAt ?? own.closesAt) === undefined) return [];
    const inContent = topic?.work?.own.inContent;
    return [
      {
        OrgUnitId: String(scene.course.id),
        ItemId: id,
        ItemName: title,
        ItemType: topic ? 1 : 0,
        ItemUrl: null,
        StartDate: instant(own.opensAt),
        EndDate: instant(own.closesAt),
        DueDate: instant(own.dueAt),
        DateCompleted: instant(inContent?.completedAt),
        CompletionType: 2,
        ActivityType: topic?.activityType ?? 0,
        IsExempt: inContent?.exempt ?? false,
      },
    ];
  };
  return visibleModules(scene).flatMap((module) => [
    ...item(module.id, module.title, module.own),
    ...topicsOf(scene, module).flatMap((topic) => item(topic.id, topic.title, topic.own, topic)),
  ]);
}
