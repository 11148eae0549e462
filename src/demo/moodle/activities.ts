import type { Instant } from '../../model/when.ts';
import type { CampusCourse, CampusFile, CampusWork } from '../campus.ts';
import { escapeHtml } from '../markup.ts';
import type { ExtraActivity, WorkQuirks } from './quirks.ts';
import { campusIdOf, idIn, Refusal, requireCourse, type Site, type View } from './site.ts';

/** A file in one of an activity's areas. `path` is what follows the context id in its address. */
export interface StoredFile {
  file: CampusFile;
  path: string;
  folder?: string;
}

/** A course module, whatever in the campus it stands for. */
export interface Activity {
  id: number;
  course: CampusCourse;
  modname: string;
  title: string;
  /** The campus id of its section: the course's own for the general one, and none for a hidden one. */
  section?: number;
  html?: string;
  dates?: Record<string, Instant | undefined>;
  files: StoredFile[];
  work?: CampusWork & WorkQuirks;
  extra?: ExtraActivity;
}

const MODNAMES = { assignment: 'assign', quiz: 'quiz', discussion: 'forum' };

const storedIn = (area: string, files: CampusFile[], folder = '/'): StoredFile[] =>
  files.map((file) => ({ file, folder, path: `${area}${folder}${file.name}` }));

export function activitiesOf(site: Site, course: CampusCourse): Activity[] {
  const { activities = [], stealthFiles = [] } = site.quirks.courses?.[course.id] ?? {};
  const general = { course, section: course.id };
  const resource = (file: CampusFile, section?: number): Activity => {
    const files = storedIn(`mod_resource/content/${file.modifiedAt % 997}`, [file]);
    return { id: file.id, course, modname: 'resource', title: file.name, section, files };
  };
  return [
    {
      ...general,
      id: course.id,
      modname: 'forum',
      title: 'Announcements',
      files: course.announcements.flatMap((post) =>
        storedIn(`mod_forum/attachment/${idIn('post', post.id)}`, post.attachments),
      ),
    },
    ...activities.map((extra) => ({ ...general, ...extraActivity(extra) })),
    ...course.work.map((work) => ({
      ...general,
      ...workActivity({ ...work, ...site.quirks.work?.[work.id] }),
      ...(site.quirks.work?.[work.id]?.stealth && { section: undefined }),
    })),
    ...course.modules.flatMap(({ id: section, pages, files }) => [
      ...pages.map(({ id, title, html }) => ({
        id,
        course,
        modname: 'page',
        title,
        section,
        html,
        files: [],
      })),
      ...files.map((file) => resource(file, section)),
    ]),
    ...stealthFiles.map((file) => resource(file)),
  ];
}

function workActivity(work: CampusWork & WorkQuirks): Omit<Activity, 'course'> {
  const { id, kind, title, html, opensAt } = work;
  const dueAt = work.override?.dueAt ?? work.dueAt;
  const dates = {
    assignment: { allowsubmissionsfromdate: opensAt, duedate: dueAt },
    quiz: { timeopen: opensAt, timeclose: dueAt ?? work.closesAt },
    discussion: { duedate: dueAt },
  }[kind];
  const area = kind === 'assignment' ? 'mod_assign/introattachment/0' : `mod_${MODNAMES[kind]}/intro`;
  const files = [
    ...storedIn(area, work.attachments),
    ...storedIn('assignfeedback_file/feedback_files/1', work.feedbackFile ? [work.feedbackFile] : []),
  ];
  return { id, modname: MODNAMES[kind], title, html, dates, files, work };
}

function extraActivity(extra: ExtraActivity): Omit<Activity, 'course'> {
  const activity = { id: extra.id, modname: extra.type, title: extra.title, files: [], extra };
  if (extra.type === 'label')
    return { ...activity, html: extra.html, files: storedIn('mod_label/intro', extra.files) };
  if (extra.type === 'folder') {
    const folders = Object.entries(extra.files);
    return {
      ...activity,
      files: folders.flatMap(([folder, files]) => storedIn('mod_folder/content/0', files, folder)),
    };
  }
  return 'dates' in extra ? { ...activity, dates: extra.dates } : activity;
}

/** What the `mod_*` lists hold: restricted activities are left out. */
export function listed(site: Site, courses: CampusCourse[], modname: string): Activity[] {
  return courses
    .flatMap((course) => activitiesOf(site, course))
    .filter((activity) => activity.modname === modname && !activity.work?.restricted);
}

/** Finds an activity as Moodle would for a call about it, refusals included. */
export function requireActivity(
  site: Site,
  table: 'instance' | 'context',
  moodleId: number,
  modname?: string,
): Activity {
  const id = campusIdOf(table, moodleId);
  const hasId = (each: { id: number }): boolean => each.id === id;
  // Finding the course first keeps a download quick on a campus of thousands of files.
  const course = site.campus.courses.find((each) => {
    const { activities, stealthFiles } = site.quirks.courses?.[each.id] ?? {};
    const inModules = each.modules.some(({ pages, files }) => pages.some(hasId) || files.some(hasId));
    return inModules || [[each], each.work, activities, stealthFiles].some((list) => list?.some(hasId));
  });
  const activity = course && activitiesOf(site, course).find(hasId);
  if (!activity || (modname && activity.modname !== modname)) throw new Refusal('invalidrecord');
  if (activity.work?.restricted) throw new Refusal('requireloginerror');
  requireCourse(site, idIn('course', activity.course.id));
  return activity;
}

export const viewUrl = ({ root }: Site, { modname, id }: Activity): string =>
  `${root}/mod/${modname}/view.php?id=${idIn('cm', id)}`;

/** Rich text as the filters leave it: the names of the course's work become links. */
export function richText(
  view: View,
  { course, html = '', id }: Pick<Activity, 'course' | 'html' | 'id'>,
): string {
  const text = html.replaceAll(
    '@@PLUGINFILE@@',
    `${view.root}/webservice/pluginfile.php/${idIn('context', id)}/mod_label/intro`,
  );
  if (!view.filtered) return text;
  const named = course.work.find(({ title }) => text.includes(` ${escapeHtml(title)}.`));
  if (!named) return text;
  const name = escapeHtml(named.title);
  const href = `${view.root}/mod/${MODNAMES[named.kind]}/view.php?id=${idIn('cm', named.id)}`;
  return text.replace(` ${name}.`, () => ` <a class="autolink" href="${href}">${name}</a>.`);
}
