import { zipSync } from 'fflate';
import type { Incoming, Reply } from '../loopback.ts';
import { courseFolder, findTopic } from './content.ts';
import { BAD_REQUEST, fileReply, FORBIDDEN, NOT_FOUND } from './payload.ts';
import type { CourseScene } from './quirks.ts';

/** A topic's bytes. The web route sends a page as a zip. */
export function topicFile(scene: CourseScene, request: Incoming, id: number, route: 'api' | 'web'): Reply {
  const { quirks } = scene;
  const topic = findTopic(scene, (each) => each.id === id);
  if (!topic) return NOT_FOUND;
  const { file, own, open } = topic;
  if (!open) return FORBIDDEN;
  if (!file) return BAD_REQUEST;
  if (own.state === 'broken' || own.state === 'missing') return NOT_FOUND;
  if (route === 'api' && quirks.topicFiles === 'web-route') return NOT_FOUND;
  if (quirks.downloadsVisit) (quirks.content ??= {})[id] = { ...own, visited: true };
  if (route === 'api' || file.mediaType !== 'text/html') return fileReply(scene, request, file);
  const bytes = (): Uint8Array => zipSync({ [file.name]: file.bytes() });
  return fileReply(scene, request, {
    ...file,
    name: `${file.name}.zip`,
    mediaType: 'application/zip',
    bytes,
  });
}

/** A file by its address in the course's folder. */
export function folderFile(scene: CourseScene, request: Incoming): Reply {
  const path = decodeURIComponent(request.url.pathname);
  const loose = scene.own.looseFiles?.find(({ name }) => courseFolder(scene) + name === path);
  return fileReply(scene, request, loose ?? findTopic(scene, ({ url }) => url === path)?.file);
}
