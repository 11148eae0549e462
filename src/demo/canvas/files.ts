import type { CampusCourse, CampusFile } from '../campus.ts';
import { redirect, type Incoming, type Reply } from '../loopback.ts';
import {
  api,
  campusId,
  courseApi,
  courseQuirks,
  leaveMark,
  lockFields,
  ok,
  openCourses,
  param,
  restless,
  route,
  signature,
  stamp,
  urlId,
  wireId,
  type Call,
  type Route,
  type Site,
} from './call.ts';
import { isTabHidden } from './courses.ts';
import { faultReply, refuse } from './faults.ts';
import { isModuleLocked } from './pages.ts';
import { paged } from './paging.ts';
import type { FileQuirks } from './quirks.ts';
import { fileUuid, linkSecret } from './rich-text.ts';
import { isUnopened, workQuirks } from './work.ts';

/** A file and where it lies. Each module has a folder of its own id, and the root has the course's. */
interface Placed {
  file: CampusFile;
  folderId: number;
  listed?: boolean;
  locked?: boolean;
}

const fileQuirks = (site: Site, file: CampusFile): FileQuirks => site.quirks.files?.[file.id] ?? {};

const isLocked = (site: Site, { file, locked = false }: Placed): boolean =>
  fileQuirks(site, file).locked ?? locked;

function courseFiles(site: Site, course: CampusCourse): Placed[] {
  const place = (files: CampusFile[] = [], where: Partial<Placed> = {}): Placed[] =>
    files.map((file) => ({ file, folderId: course.id, ...where }));
  return [
    ...course.modules.flatMap((module) =>
      place(module.files, { folderId: module.id, listed: true, locked: isModuleLocked(site, module) }),
    ),
    ...place(courseQuirks(site, course).looseFiles, { listed: true }),
    ...course.announcements.flatMap(({ attachments }) => place(attachments)),
    ...course.work.flatMap((work) => {
      const { submittedFiles, comments = [] } = workQuirks(site, work);
      return [
        ...place(work.attachments, { listed: true, locked: isUnopened(site, work) }),
        ...place(submittedFiles),
        ...comments.flatMap(({ attachments }) => place(attachments)),
      ];
    }),
  ];
}

function inboxFiles({ campus, quirks }: Site): Placed[] {
  return campus.messages
    .flatMap((message) => [message, ...(quirks.conversations?.[message.id]?.replies ?? [])])
    .flatMap(({ attachments = [] }) => attachments.map((file) => ({ file, folderId: campus.student.id })));
}

function findFile(site: Site, id: number): Placed | undefined {
  const isWanted = ({ file }: Placed): boolean => file.id === id;
  const courses = openCourses(site);
  const likely = courses.filter((course) => course.id === site.fileCourses.get(id));
  for (const course of [...likely, ...courses]) {
    const found = courseFiles(site, course).find(isWanted);
    if (found) return found;
  }
  return inboxFiles(site).find(isWanted);
}

const sizes = new WeakMap<CampusFile, { of: CampusFile; size: number }>();

/** Making a file only to measure it is the dearest part of a listing, so it is done once for each version. */
function sizeOf(file: CampusFile): number {
  const known = sizes.get(file);
  if (known?.of.bytes === file.bytes && known.of.modifiedAt === file.modifiedAt) return known.size;
  const size = file.bytes().length;
  sizes.set(file, { of: { ...file }, size });
  return size;
}

function fileJson(call: Call, placed: Placed): object {
  const { file } = placed;
  const locked = isLocked(call, placed);
  const query = ['download_frd=1', linkSecret(call, file.id)].filter(Boolean).join('&');
  return {
    id: wireId(call, file.id),
    uuid: fileUuid(call, file.id),
    folder_id: wireId(call, placed.folderId),
    display_name: file.name,
    filename: encodeURIComponent(file.name).replaceAll('%20', '+'),
    'content-type': file.mediaType,
    mime_class: file.mediaType === 'application/pdf' ? 'pdf' : 'file',
    size: sizeOf(file),
    created_at: stamp(file.modifiedAt),
    modified_at: stamp(file.modifiedAt),
    updated_at: restless(call),
    url: locked ? '' : `${call.url.origin}/files/${urlId(call, file.id)}/download?${query}`,
    thumbnail_url: locked ? null : `${call.storageOrigin}/thumbnails/${file.id}?token=${signature(call)}`,
    hidden: fileQuirks(call, file).linkOnly ?? false,
    locked: false,
    unlock_at: null,
    lock_at: null,
    ...lockFields(locked, `attachment_${wireId(call, file.id)}`),
  };
}

export function attachmentsJson(call: Call, owner: { id: number }, files: CampusFile[]): object[] {
  return files.map((file) => fileJson(call, { file, folderId: owner.id }));
}

function listedFiles(call: Call, course: CampusCourse): Placed[] {
  if (call.quirks.limitedAccess || isTabHidden(call, course, 'files')) refuse('unauthorized');
  return courseFiles(call, course).filter(({ file, listed }) => listed && !fileQuirks(call, file).linkOnly);
}

function folders(call: Call, course: CampusCourse): Reply {
  const files = listedFiles(call, course);
  return paged(
    call,
    [{ id: course.id, title: 'course files' }, ...course.modules],
    ({ id, title }, index) => ({
      id: wireId(call, id),
      name: title,
      full_name: index === 0 ? title : `course files/${title}`,
      parent_folder_id: index === 0 ? null : wireId(call, course.id),
      files_count: files.filter(({ folderId }) => folderId === id).length,
      locked_for_user: false,
      hidden: null,
    }),
  );
}

function successor(call: Call, id: number): Placed | undefined {
  if (
    param(call, 'replacement_chain_context_type') !== 'course' ||
    !param(call, 'replacement_chain_context_id')
  )
    return undefined;
  const next = Object.entries(call.quirks.files ?? {}).find(([, { replaces }]) => replaces === id)?.[0];
  return next ? (findFile(call, Number(next)) ?? successor(call, Number(next))) : undefined;
}

function metadata(call: Call, text: string): Reply {
  const id = campusId(text);
  const placed = findFile(call, id) ?? successor(call, id) ?? refuse('not-found');
  if (param(call, 'view')) leaveMark(call, placed.file.id, 'counted as a view of the file');
  return ok(call, fileJson(call, placed));
}

function downloadable(call: Call, id: string): CampusFile {
  const placed = findFile(call, campusId(id)) ?? refuse('not-found');
  return isLocked(call, placed) ? refuse('unauthorized') : placed.file;
}

const storageUrl = (call: Call, file: CampusFile, token = signature(call)): string =>
  `${call.storageOrigin}/blobs/${file.id}?token=${token}`;

function download(call: Call, id: string): Reply {
  const file = downloadable(call, id);
  const { mustView, loginPage } = fileQuirks(call, file);
  const verified =
    param(call, 'verifier') === fileUuid(call, file.id) ||
    param(call, 'location')?.startsWith(call.keys.signature);
  // A bearer token alone is not honoured outside the API.
  if (loginPage || !(verified || call.auth === 'cookie')) refuse('login-redirect');
  if (mustView) leaveMark(call, file.id, 'counted as a view of the file');
  return redirect(storageUrl(call, file));
}

export const fileRoutes: Route[] = [
  courseApi('/files', (call, course) =>
    paged(call, listedFiles(call, course), (placed) => {
      call.fileCourses.set(placed.file.id, course.id);
      return fileJson(call, placed);
    }),
  ),
  courseApi('/folders', folders),
  courseApi('/files/:id', (call, _, id) => metadata(call, id)),
  api('users/:user/files/:id', (call, _, id) => metadata(call, id)),
  api('files/:id', metadata),
  api('files/:id/public_url', (call, id) => {
    const file = downloadable(call, id);
    const { publicUrl } = fileQuirks(call, file);
    if (publicUrl === 'refused') refuse('unauthorized');
    return ok(call, { public_url: storageUrl(call, file, publicUrl === 'broken' ? 'expired' : undefined) });
  }),
  route('/files/:id/download', download),
  route('/courses/:course/files/:id/download', (call, _, id) => download(call, id)),
];

/**
 * The second origin, which holds the bytes. It takes a signed address and nothing else. Cookies ignore
 * ports, so on loopback a client must keep them from here by comparing origins.
 */
export function serveStorage(site: Site, { url, headers, method }: Incoming): Reply {
  if (headers.authorization || headers.cookie || method !== 'GET') {
    site.violations.push(`file storage was sent a credential or a write for ${url.pathname}`);
    return { status: 400, body: 'Only one way of signing in is allowed.' };
  }
  if (!url.searchParams.get('token')?.startsWith(site.keys.signature))
    return { status: 403, body: 'Access denied.' };
  const file = findFile(site, Number(url.pathname.split('/').pop()))?.file;
  if (!file) return { status: 404, body: 'No such key.' };
  if (fileQuirks(site, file).loginPage) return faultReply('login-page', site.quirks);
  return { headers: { 'content-type': file.mediaType }, body: file.bytes() };
}
