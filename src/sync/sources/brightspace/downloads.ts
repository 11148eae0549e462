import type { Download, HttpRequest } from '../../http/types.ts';
import { hasCode, SourceError } from '../../source-error.ts';
import type { FileRequest } from '../../source.ts';
import { wholeBody } from '../../whole-body.ts';
import type { Course } from './course.ts';
import { folderUrl, nameIn } from './files.ts';
import type { Session } from './session.ts';
import { createVisitGuard, type TopicRoute } from './visits.ts';

type Consume<T> = (download: Download) => Promise<T>;

export interface Downloads {
  file<T>(course: Course, request: FileRequest, consume: Consume<T>): Promise<T>;
  /** The HTML of a topic, as it was written. */
  page(course: Course, topicId: string): Promise<string>;
}

const LARGEST_PAGE_MB = 20;

export function createDownloads(session: Session): Downloads {
  const { api, le, hasCookies } = session;
  const guard = createVisitGuard(session);

  /** At some schools the API has no topic files, and only the route of the page's download button works. */
  async function topic<T>(
    course: Course,
    id: string,
    headers: HttpRequest['headers'],
    consume: Consume<T>,
  ): Promise<T> {
    const entry = (await course.contents()).topics.get(id);
    if (!entry || entry.locked) throw new SourceError('closed', 'The topic is not open to you now.');
    const by = (route: TopicRoute, url: string): Promise<T> =>
      guard(course, id, route, () => api.download({ url, headers }, consume));
    try {
      return await by('api', `${le}${course.id}/content/topics/${id}/file`);
    } catch (error) {
      if (!hasCode(error, 'not-found') || !hasCookies) throw error;
      return by('web', `/d2l/le/content/${course.id}/topics/files/download/${id}/DirectFileTopicDownload`);
    }
  }

  return {
    async file(course, { file: { handle }, conditions: headers }, consume) {
      if (handle.topic) return topic(course, handle.topic, headers, consume);
      if (handle.route) return api.download({ url: `${le}${course.id}/${handle.route}`, headers }, consume);
      if (!hasCookies)
        throw new SourceError(
          'closed',
          'Brightspace serves this file to a browser sign-in only, and not to a token.',
        );
      return api.download({ url: folderUrl(course, handle.path ?? '').href, headers }, consume);
    },

    async page(course, topicId) {
      const bytes = await topic(course, topicId, undefined, ({ body }) =>
        wholeBody(body, LARGEST_PAGE_MB, 'A page'),
      );
      const name = nameIn((await course.contents()).topics.get(topicId)?.wire.Url ?? '');
      return new TextDecoder().decode(
        bytes.subarray(0, 4).equals(ZIP) ? await pageInZip(bytes, name) : bytes,
      );
    },
  };
}

const ZIP = Buffer.from('PK\x03\x04');

/** The web route sends a page in a zip, together with its pictures. */
async function pageInZip(zip: Uint8Array, name: string): Promise<Uint8Array> {
  const { unzipSync } = await import('fflate');
  let taken = false;
  try {
    const [page] = Object.values(
      unzipSync(zip, {
        filter: (file) =>
          !taken && (taken = nameIn(file.name) === name && file.originalSize <= LARGEST_PAGE_MB * 2 ** 20),
      }),
    );
    if (page) return page;
  } catch {
    // A broken zip is told the same way as one without the page.
  }
  throw new SourceError('unrecognised', 'Brightspace sent a page in an archive that could not be read.');
}
