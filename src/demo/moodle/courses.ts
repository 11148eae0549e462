import * as z from 'zod';
import type { CampusCourse } from '../campus.ts';
import { escapeHtml } from '../markup.ts';
import { activitiesOf, listed, richText, viewUrl, type Activity } from './activities.ts';
import { byCourses, flag, int, list, serviceFunction, type ServiceFunction } from './arguments.ts';
import { fileEntry, filesIn, fileUrl } from './files.ts';
import {
  coursesAsked,
  editStamp,
  idIn,
  pendingChore,
  requireCourse,
  requireSelf,
  seconds,
  shuffled,
  type View,
} from './site.ts';

function courseEntry(view: View, course: CampusCourse): object {
  const { germanName = '', gradebookClosed = false } = view.quirks.courses?.[course.id] ?? {};
  return {
    id: idIn('course', course.id),
    shortname: escapeHtml(course.code),
    fullname: escapeHtml(course.name + (view.filtered ? '' : germanName)),
    summary: course.syllabus,
    showgrades: !gradebookClosed,
    startdate: seconds(course.startsAt),
    enddate: seconds(course.endsAt),
    hidden: false,
    lastaccess: view.traces.viewed.length > 0 ? seconds(view.campus.now) : null,
    overviewfiles: [],
  };
}

function contentsOf(view: View, activity: Activity): object[] | undefined {
  const { extra, modname, course } = activity;
  const generated = (path: string, filepath: string, content: unknown): object => ({
    type: 'file',
    filename: 'index.html',
    filepath,
    filesize: 0,
    fileurl: fileUrl(view, activity, path),
    timemodified: editStamp(course, content),
  });
  if (modname === 'page') return [generated('mod_page/content/index.html', '/', activity.html)];
  if (extra?.type === 'url') {
    const fileurl = new URL(extra.address, view.outside).href;
    return [{ type: 'url', filename: extra.title, filepath: null, filesize: 0, fileurl }];
  }
  if (extra?.type === 'book') {
    const outline = extra.chapters.map(({ title }, index) => ({ title, href: `${index + 1}/index.html` }));
    return [
      {
        type: 'content',
        filename: 'structure',
        filepath: '/',
        fileurl: null,
        content: JSON.stringify(outline),
      },
      ...extra.chapters.map((chapter, index) => ({
        ...generated(`mod_book/chapter/${index + 1}/index.html`, `/${index + 1}/`, chapter),
        content: escapeHtml(chapter.title),
      })),
    ];
  }
  if (modname !== 'resource' && modname !== 'folder') return undefined;
  return activity.files.map((file) => ({
    ...fileEntry(view, activity, file),
    type: 'file',
    fileurl: `${fileUrl(view, activity, file.path)}?forcedownload=1`,
    sortorder: modname === 'resource' ? 1 : 0,
  }));
}

function moduleEntry(view: View, activity: Activity): object {
  const { id, modname, work } = activity;
  const isLabel = modname === 'label';
  const extension = view.quirks.version === '5.0' && work?.extendedTo && { duedate: work.extendedTo };
  return {
    id: idIn('cm', id),
    instance: idIn('instance', id),
    contextid: idIn('context', id),
    modname,
    name: escapeHtml(activity.title),
    url: isLabel ? undefined : viewUrl(view, activity),
    description: isLabel ? richText(view, activity).replaceAll('/webservice/', '/') : undefined,
    visible: 1,
    uservisible: !work?.restricted,
    availabilityinfo: work?.restricted
      ? 'Not available unless: you belong to <strong>Honours</strong>'
      : undefined,
    modicon: `${view.root}/theme/image.php/boost/${modname}/${view.traces.calls.length}/monologo`,
    activitybadge: modname === 'forum' ? { badgecontent: `${view.traces.calls.length} unread posts` } : [],
    customdata: '""',
    completiondata: { state: Number(view.traces.viewed.length > 0) },
    dates: Object.entries(modname === 'plugin' ? {} : { ...activity.dates, ...extension }).flatMap(
      ([dataid, at]) =>
        at ? [{ dataid, timestamp: seconds(at), label: at < view.campus.now ? 'Was:' : 'Is:' }] : [],
    ),
    contents: contentsOf(view, activity),
  };
}

function sectionsOf(view: View, course: CampusCourse, stealth: boolean): object[] {
  const activities = activitiesOf(view, course);
  const modulesIn = (section?: number): object[] =>
    activities.filter((each) => each.section === section).map((each) => moduleEntry(view, each));
  // On 5.0 the last module of the campus is a subsection of the general section.
  const nested = view.quirks.version === '5.0' ? course.modules.at(-1) : undefined;
  const pointer = nested && {
    id: idIn('cm', nested.id),
    instance: idIn('instance', nested.id),
    modname: 'subsection',
    name: escapeHtml(nested.title),
    description: '<ul><li>The names of its contents, again</li></ul>',
    uservisible: true,
    customdata: JSON.stringify({ sectionid: String(idIn('section', nested.id)) }),
  };
  const sections = [{ id: course.id, title: 'General' }, ...course.modules].map(({ id, title }, section) => ({
    id: idIn('section', id),
    section,
    name: escapeHtml(title),
    summary: '',
    visible: 1,
    uservisible: true,
    modules: [...modulesIn(id), ...(pointer && section === 0 ? [pointer] : [])],
    ...(id === nested?.id && { component: 'mod_subsection', itemid: idIn('instance', id) }),
  }));
  return stealth ? [...sections, { id: -1, name: '', summary: '', modules: modulesIn() }] : sections;
}

/** A `mod_*_get_*_by_courses` function, with the fields that all of them share. */
export function activityList(
  modname: string,
  field: string,
  details: (view: View, activity: Activity) => object,
): ServiceFunction {
  return serviceFunction(byCourses, (view, { courseids }) => {
    const { courses, warnings } = coursesAsked(view, courseids);
    const entries = listed(view, courses, modname).map((activity) => ({
      id: idIn('instance', activity.id),
      coursemodule: idIn('cm', activity.id),
      course: idIn('course', activity.course.id),
      name: escapeHtml(activity.title),
      intro: richText(view, activity),
      introfiles: filesIn(view, activity, '/intro/'),
      ...details(view, activity),
    }));
    return { [field]: shuffled(view, entries), warnings };
  });
}

export const courseFunctions: Record<string, ServiceFunction> = {
  core_enrol_get_users_courses: serviceFunction(
    { userid: int, returnusercount: flag.optional() },
    (view, { userid }) => {
      requireSelf(view, userid);
      return pendingChore(view)
        ? []
        : shuffled(view, view.campus.courses).map((course) => courseEntry(view, course));
    },
  ),
  core_group_get_course_user_groups: serviceFunction({}, ({ campus }) => ({
    groups: campus.courses.map(({ id }) => ({
      id: idIn('group', id),
      name: 'Tutorial A',
      courseid: idIn('course', id),
    })),
    warnings: [],
  })),
  core_course_get_contents: serviceFunction(
    {
      courseid: int,
      options: list(z.object({ name: z.literal('includestealthmodules'), value: flag })).optional(),
    },
    (view, { courseid, options }) =>
      sectionsOf(view, requireCourse(view, courseid), options?.[0]?.value === 1),
  ),
  // Like the real one, it says nothing of overrides, extensions, released grades, edited posts or deletions.
  core_course_get_updates_since: serviceFunction(
    { courseid: int, since: int },
    (view, { courseid, since }) => ({
      instances: listed(view, [requireCourse(view, courseid)], 'resource')
        .filter(({ files }) => files.some(({ file }) => seconds(file.modifiedAt) > since))
        .map(({ id }) => ({
          contextlevel: 'module',
          id: idIn('cm', id),
          updates: [{ name: 'contentfiles' }],
        })),
      warnings: [],
    }),
  ),
  mod_page_get_pages_by_courses: activityList('page', 'pages', (view, page) => ({
    intro: '',
    content: richText(view, page),
    contentfiles: [],
  })),
  mod_label_get_labels_by_courses: activityList('label', 'labels', () => ({})),
};
