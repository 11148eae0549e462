import { randomUUID } from 'node:crypto';
import type { Campus } from '../campus.ts';
import { html, json, listen, redirect, type Incoming, type Reply } from '../loopback.ts';
import type { SimulatedSchool } from '../school.ts';
import { apiRoute, PUBLIC_ROUTE } from './api.ts';
import { folderFile, topicFile } from './downloads.ts';
import { calendarFeed } from './feed.ts';
import { FORBIDDEN, NOT_FOUND } from './payload.ts';
import { courseScenes, type BrightspaceQuirks, type Scene } from './quirks.ts';
import { createSignIns, signedOut } from './sign-ins.ts';

export interface SimulatedBrightspace extends SimulatedSchool {
  /** Editing them takes effect at the next request. */
  quirks: BrightspaceQuirks;
  feedUrl: string;
}

const FEED = '/d2l/le/calendar/feed/user/feed.ics';
const TOPIC_FILE = /\/content\/topics\/\d+\/file$/;
const WEB_DOWNLOAD = /^\/d2l\/le\/content\/(\d+)\/topics\/files\/download\/(\d+)\/DirectFileTopicDownload$/;
const FOLDER_FILE = /^\/content\/enforced\/(\d+)-/;

/** Pages that leave a mark when they are opened, and what a student's tool has no business asking for. */
const OFF_LIMITS = /\/viewContent\/|^\/d2l\/(le\/lessons|home\/\d|lms\/)|quickLink|\/quizzes\/\d+\//i;

export async function startBrightspace(
  campus: Campus,
  quirks: BrightspaceQuirks = {},
): Promise<SimulatedBrightspace> {
  const signIns = createSignIns();
  const violations: string[] = [];

  const parked = new Map<string, Reply>();
  const storage = await listen(({ url, headers }) => {
    if (headers.cookie ?? headers.authorization) violations.push('A credential went to the storage host.');
    const reply = parked.get(url.search);
    parked.delete(url.search);
    return reply ?? NOT_FOUND;
  });
  function viaStorage(reply: Reply): Reply {
    const signature = randomUUID();
    signIns.secrets.push(signature);
    parked.set(`?signature=${signature}`, reply);
    return redirect(`${storage.origin}/file?signature=${signature}`);
  }

  function respond(request: Incoming): Reply {
    const { method, url, headers } = request;
    const scene: Scene = { campus: school.campus, quirks: school.quirks, origin: url.origin };
    if (!['GET', 'HEAD'].includes(method) || OFF_LIMITS.test(url.pathname)) {
      violations.push(`${method} ${url.pathname}`);
      return FORBIDDEN;
    }
    if (scene.quirks.throttle) {
      scene.quirks.throttle--;
      return { status: 429, headers: { 'retry-after': '1' } };
    }
    if (url.pathname === FEED) {
      if (url.searchParams.get('token') !== signIns.feedToken) return FORBIDDEN;
      return { headers: { 'content-type': 'text/calendar; charset=utf-8' }, body: calendarFeed(scene) };
    }
    if (url.pathname === '/d2l/login') return html('<h1>Sign in</h1>');

    const way = signIns.wayOf(request);
    const isApi = url.pathname.startsWith('/d2l/api/');
    // Even a public route refuses a credential that has lapsed.
    if (PUBLIC_ROUTE.test(url.pathname) && !headers.cookie && !headers.authorization)
      return apiRoute(scene, request);
    if (!isApi && way !== 'cookie')
      return signedOut(request, scene.quirks.expiry === 'stub' ? 'stub' : 'redirect');
    if (!way)
      return signedOut(
        request,
        headers.authorization ? 'unauthorized' : (scene.quirks.expiry ?? 'forbidden'),
      );
    if (url.pathname === '/d2l/lp/auth/xsrf-tokens') return json({ referrerToken: signIns.xsrfToken });
    if (!isApi) return webRoute(scene, request);
    if (scene.quirks.needsXsrf && way === 'cookie' && headers['x-csrf-token'] !== signIns.xsrfToken)
      return FORBIDDEN;

    const reply = apiRoute(scene, request);
    if (scene.quirks.topicFiles === 'storage-host' && TOPIC_FILE.test(url.pathname) && !reply.status)
      return viaStorage(reply);
    if (scene.quirks.rotatesCookie && way === 'cookie' && url.pathname.endsWith('/whoami')) {
      return { ...reply, headers: { ...reply.headers, 'set-cookie': signIns.rotate() } };
    }
    return reply;
  }

  const server = await listen(respond);
  const school: SimulatedBrightspace = {
    source: 'brightspace',
    url: `${server.origin}/d2l/home`,
    feedUrl: `${server.origin}${FEED}?token=${signIns.feedToken}`,
    campus,
    quirks,
    server,
    violations,
    signIn: () => signIns.start(school.quirks.credential ?? 'cookie'),
    expireSignIn: () => signIns.expire(),
    secrets: () => [...signIns.secrets],
    async close() {
      await Promise.all([server.close(), storage.close()]);
    },
  };
  return school;
}

function webRoute(scene: Scene, request: Incoming): Reply {
  const { pathname } = request.url;
  if (pathname === '/d2l/home') return html('<h1>My courses</h1>');
  const [, courseId, topicId] = WEB_DOWNLOAD.exec(pathname) ?? FOLDER_FILE.exec(pathname) ?? [];
  if (!courseId) return NOT_FOUND;
  const course = courseScenes(scene).find((each) => String(each.course.id) === courseId);
  if (!course || course.own.ended) return FORBIDDEN;
  return topicId ? topicFile(course, request, Number(topicId), 'web') : folderFile(course, request);
}
