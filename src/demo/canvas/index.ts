import { randomBytes } from 'node:crypto';
import type { Campus } from '../campus.ts';
import { html, listen, type Incoming, type Loopback, type Reply } from '../loopback.ts';
import type { SimulatedSchool } from '../school.ts';
import { assignmentRoutes } from './assignments.ts';
import { calendarRoutes } from './calendar.ts';
import { campusId, wireId, type Call, type Site } from './call.ts';
import { courseRoutes, feedPath } from './courses.ts';
import { faultReply, Refusal, refuse } from './faults.ts';
import { feedRoutes } from './feed.ts';
import { fileRoutes, serveStorage } from './files.ts';
import { signIns, throttle } from './gate.ts';
import { inboxRoutes } from './inbox.ts';
import { moduleRoutes } from './modules.ts';
import { pageRoutes } from './pages.ts';
import { pageNumber } from './paging.ts';
import { plannerRoutes } from './planner.ts';
import type { CanvasQuirks } from './quirks.ts';
import { topicRoutes } from './topics.ts';

export type { CanvasQuirks } from './quirks.ts';

export interface SimulatedCanvas extends SimulatedSchool {
  /** Edit its properties to change the school between syncs. */
  readonly quirks: CanvasQuirks;
  /** The second origin, to which downloads lead. It takes the server's latency. */
  storage: Loopback;
  feedUrl: string;
  signIn(): { token: string };
  signInWithCookie(): { cookie: string };
  /** The id that Canvas gives to the thing with this campus id. */
  idOf(campusId: number): string;
}

const ROUTES = [
  fileRoutes,
  courseRoutes,
  assignmentRoutes,
  topicRoutes,
  moduleRoutes,
  pageRoutes,
  calendarRoutes,
  plannerRoutes,
  inboxRoutes,
  feedRoutes,
].flat();

const courseIdIn = (call: Call): number => campusId(/\/courses\/([^/]+)/.exec(call.url.pathname)?.[1] ?? '');

function injectFaults(call: Call): void {
  for (const rule of call.quirks.faults ?? []) {
    const { path, courseId, midWalk, times } = rule;
    if (times === 0 || (path && !path.test(call.url.pathname))) continue;
    if ((courseId && courseId !== courseIdIn(call)) || (midWalk && pageNumber(call) === 1)) continue;
    if (times) rule.times = times - 1;
    refuse(rule.fault);
  }
}

function isPublic(call: Call): boolean {
  return (
    call.url.pathname.endsWith('/assignment_groups') &&
    Boolean(call.quirks.courses?.[courseIdIn(call)]?.public)
  );
}

function dispatch(call: Call): Reply {
  const { pathname } = call.url;
  const isApi = pathname.startsWith('/api/');
  if (isApi && call.auth === 'none' && !isPublic(call)) refuse('unauthenticated');
  for (const [path, answer] of ROUTES) {
    const match = path.exec(pathname);
    if (match) return answer(call, ...match.slice(1).map(decodeURIComponent));
  }
  if (pathname.includes('/module_item_redirect/') || pathname.startsWith('/courses/')) {
    call.violations.push(`${pathname} is a web page, and opening it counts as a view`);
  }
  if (isApi) refuse('not-found');
  if (pathname.startsWith('/login')) refuse('login-page');
  return call.auth === 'cookie' ? html('<!DOCTYPE html><title>Dashboard</title>') : refuse('login-redirect');
}

export async function startCanvas(campus: Campus, quirks: CanvasQuirks = {}): Promise<SimulatedCanvas> {
  const key = (): string => randomBytes(16).toString('hex');
  const storage = await listen((request) => serveStorage(site, request));
  const site: Site = {
    campus,
    quirks,
    storageOrigin: storage.origin,
    keys: { feed: key(), uuid: key(), signature: key() },
    marked: new Set(),
    violations: [],
    fileCourses: new Map(),
  };
  const sessions = signIns(site);
  const charge = throttle(site);
  let serial = 0;

  function answer(request: Incoming): Reply {
    storage.latency = server.latency;
    if (request.method !== 'GET') {
      site.violations.push(`${request.method} ${request.url.pathname} is a write`);
      return { status: 405, headers: { allow: 'GET' } };
    }
    if (!request.headers['user-agent']) refuse('no-user-agent');
    const { auth, headers } = sessions.identify(request);
    const call = { ...site, ...request, auth, serial: ++serial };
    const allowance = charge(server.latency);
    injectFaults(call);
    const reply = dispatch(call);
    return { ...reply, headers: { ...allowance, ...headers, ...reply.headers } };
  }

  const server: Loopback = await listen((request) => {
    try {
      return answer(request);
    } catch (error) {
      if (error instanceof Refusal) return faultReply(error.fault, quirks);
      throw error;
    }
  });

  return {
    source: 'canvas',
    url: `${server.origin}/`,
    feedUrl: server.origin + feedPath(site),
    campus,
    quirks,
    server,
    storage,
    violations: site.violations,
    signIn: () => ({ token: sessions.token() }),
    signInWithCookie: () => ({ cookie: sessions.cookie() }),
    expireSignIn: () => sessions.expire(),
    secrets: () => [...sessions.secrets(), ...Object.values(site.keys)],
    idOf: (id) => String(wireId(site, id)),
    async close() {
      await Promise.all([server.close(), storage.close()]);
    },
  };
}
