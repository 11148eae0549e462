import type { CampusCourse, CampusModule } from '../campus.ts';
import {
  byId,
  courseApi,
  includes,
  lockFields,
  stamp,
  urlId,
  webUrl,
  wireId,
  type Call,
  type Route,
} from './call.ts';
import { isModuleLocked, pageLock, pagesOf } from './pages.ts';
import { pageCap, paged } from './paging.ts';
import { faceOf, workDates, workLock, workQuirks } from './work.ts';

const ITEM_TYPES = { assignment: 'Assignment', quiz: 'Quiz', discussion_topic: 'Discussion' };

interface Entry {
  id: number;
  title: string;
  type: string;
  fields: object;
  details: object;
  apiPath?: string;
  mustView?: boolean;
}

function entriesOf(call: Call, course: CampusCourse, module: CampusModule): Entry[] {
  const { workIds = [], extras = [] } = call.quirks.modules?.[module.id] ?? {};
  const pages = pagesOf(call, course)
    .filter((page) => !page.noModule && module.pages.some(({ id }) => id === page.id))
    .map((page) => ({
      ...page,
      type: 'Page',
      fields: { page_url: page.slug },
      details: pageLock(call, page),
      apiPath: `pages/${encodeURIComponent(page.slug)}`,
    }));
  const files = module.files.map(({ id, name }) => {
    const { locked = isModuleLocked(call, module), mustView } = call.quirks.files?.[id] ?? {};
    const details = { display_name: name, ...lockFields(locked, `attachment_${wireId(call, id)}`) };
    const fields = { content_id: wireId(call, id) };
    return { id, title: name, type: 'File', fields, details, apiPath: `files/${urlId(call, id)}`, mustView };
  });
  const work = course.work
    .filter(({ id }) => workIds.includes(id))
    .map((each) => {
      const face = faceOf(call, each);
      const dates = Object.entries(workDates(call, each)).filter(([, date]) => date);
      return {
        ...each,
        type: ITEM_TYPES[face.type],
        fields: { content_id: wireId(call, face.id) },
        details: { ...Object.fromEntries(dates), points_possible: each.points, ...workLock(call, each) },
        apiPath: `${face.path}/${urlId(call, face.id)}`,
        mustView: workQuirks(call, each).mustView,
      };
    });
  const links = extras.map(({ type, title, url }, index) => ({
    id: 1e9 + module.id * 100 + index,
    title,
    type,
    fields: { external_url: url, ...(type === 'ExternalTool' && { content_id: wireId(call, 1) }) },
    details: { locked_for_user: false },
  }));
  return [...pages, ...files, ...work, ...links];
}

function itemJson(
  call: Call,
  course: CampusCourse,
  module: CampusModule,
  entry: Entry,
  index: number,
): object {
  const { id, title, type, apiPath } = entry;
  return {
    id: wireId(call, id),
    module_id: wireId(call, module.id),
    position: index + 1,
    indent: 0,
    title,
    type,
    ...entry.fields,
    ...(type !== 'SubHeader' && { html_url: webUrl(call, course, `modules/items/${urlId(call, id)}`) }),
    ...(apiPath && { url: `${call.url.origin}/api/v1/courses/${urlId(call, course.id)}/${apiPath}` }),
    ...(entry.mustView && { completion_requirement: { type: 'must_view', completed: call.marked.has(id) } }),
    ...(includes(call, 'content_details') && { content_details: entry.details }),
  };
}

function moduleJson(call: Call, course: CampusCourse, module: CampusModule, position: number): object {
  const { unlockAt, withoutItems } = call.quirks.modules?.[module.id] ?? {};
  const entries = entriesOf(call, course, module);
  const progress = entries.some(({ id, mustView }) => mustView && !call.marked.has(id))
    ? 'unlocked'
    : 'completed';
  const inline = includes(call, 'items') && !withoutItems && entries.length <= pageCap(call);
  return {
    id: wireId(call, module.id),
    name: module.title,
    position,
    unlock_at: stamp(unlockAt),
    state: isModuleLocked(call, module) ? 'locked' : progress,
    completed_at: null,
    prerequisite_module_ids: [],
    require_sequential_progress: false,
    items_count: entries.length,
    ...(inline && { items: entries.map((entry, index) => itemJson(call, course, module, entry, index)) }),
  };
}

export const moduleRoutes: Route[] = [
  courseApi('/modules', (call, course) =>
    paged(call, course.modules, (module, index) => moduleJson(call, course, module, index + 1)),
  ),
  courseApi('/modules/:id/items', (call, course, id) => {
    const module = byId(course.modules, id);
    return paged(call, entriesOf(call, course, module), (entry, index) =>
      itemJson(call, course, module, entry, index),
    );
  }),
];
