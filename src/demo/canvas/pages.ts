import type { CampusCourse, CampusModule } from '../campus.ts';
import {
  campusId,
  courseApi,
  includes,
  leaveMark,
  lockFields,
  ok,
  param,
  stamp,
  webUrl,
  wireId,
  type Call,
  type Route,
  type Site,
} from './call.ts';
import { isTabHidden } from './courses.ts';
import { refuse } from './faults.ts';
import { paged } from './paging.ts';
import type { PageQuirks } from './quirks.ts';
import { richText } from './rich-text.ts';

export type Page = CampusModule['pages'][number] & PageQuirks & { slug: string };

export const isModuleLocked = (site: Site, module: CampusModule): boolean =>
  (site.quirks.modules?.[module.id]?.unlockAt ?? 0) > site.campus.now;

/** A slug follows its title, and is numbered when an earlier page of the course has taken it. */
export function pagesOf(site: Site, course: CampusCourse): Page[] {
  const uses = new Map<string, number>();
  return course.modules.flatMap((module) =>
    module.pages.map((page) => {
      const stem = (page.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['page']).join('-');
      const use = (uses.get(stem) ?? 0) + 1;
      uses.set(stem, use);
      const slug = use > 1 ? `${stem}-${use}` : stem;
      return { ...page, slug, locked: isModuleLocked(site, module), ...site.quirks.pages?.[page.id] };
    }),
  );
}

export const pageLock = (site: Site, page: Page): object =>
  lockFields(page.locked ?? false, `wiki_page_${wireId(site, page.id)}`);

function findPage(call: Call, course: CampusCourse, name: string): Page {
  const pages = pagesOf(call, course);
  const id = campusId(name.replace('page_id:', ''));
  return (
    pages.find(({ slug }) => slug === name) ?? pages.find((page) => page.id === id) ?? refuse('not-found')
  );
}

function pageJson(call: Call, course: CampusCourse, page: Page): object {
  return {
    page_id: wireId(call, page.id),
    url: page.slug,
    title: page.title,
    updated_at: stamp(page.editedAt),
    front_page: page.frontPage ?? false,
    published: true,
    todo_date: stamp(page.todoAt),
    html_url: webUrl(call, course, `pages/${encodeURIComponent(page.slug)}`),
    ...pageLock(call, page),
  };
}

function bodyFields(call: Call, page: Page): object {
  return page.blockEditor
    ? { body: null, block_editor_attributes: { version: '0.2', blocks: '{}' } }
    : { body: richText(call, page.html) };
}

/** The ordinary read, which honours locks. */
function viewedPageJson(call: Call, course: CampusCourse, page: Page, credited = !page.noModule): object {
  if (page.locked) return pageJson(call, course, page);
  if (credited) leaveMark(call, page.id, `counted as a view of the page "${page.title}"`);
  return { ...pageJson(call, course, page), ...bodyFields(call, page) };
}

export const pageRoutes: Route[] = [
  courseApi('/pages', (call, course) => {
    if (isTabHidden(call, course, 'pages')) refuse('tab-hidden');
    const render = includes(call, 'body') ? viewedPageJson : pageJson;
    return paged(call, pagesOf(call, course), (page) => render(call, course, page));
  }),
  courseApi('/pages/:name', (call, course, name) =>
    ok(call, viewedPageJson(call, course, findPage(call, course, name))),
  ),
  courseApi('/front_page', (call, course) => {
    const page = pagesOf(call, course).find(({ frontPage }) => frontPage) ?? refuse('not-found');
    return ok(call, viewedPageJson(call, course, page, page.mustView ?? false));
  }),
  courseApi('/pages/:name/revisions/latest', (call, course, name) => {
    const page = findPage(call, course, name);
    const revision = {
      revision_id: page.unedited ? 1n : BigInt(Math.floor(page.editedAt / 1000)),
      updated_at: stamp(page.editedAt),
      latest: true,
    };
    if (param(call, 'summary') === 'true') return ok(call, revision);
    // Canvas does not check locks here, so it is for the client to hold back.
    if (page.locked) call.violations.push(`${call.url.pathname} read the locked page "${page.title}"`);
    return ok(call, { ...revision, url: page.slug, title: page.title, ...bodyFields(call, page) });
  }),
];
