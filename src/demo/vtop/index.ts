import contentDisposition from 'content-disposition';
import type { Campus } from '../campus.ts';
import { html, listen, redirect, type Incoming, type Reply } from '../loopback.ts';
import type { SimulatedSchool } from '../school.ts';
import { academicRoutes } from './academics.ts';
import { examinationRoutes, questionPaper } from './examinations.ts';
import { REFUSALS, table, type Route } from './fragments.ts';
import { NOT_FOUND, openGate, tokenField, type Gate, type Visit } from './gate.ts';
import { material, materialRoutes } from './materials.ts';
import { noticeRoutes, spotlight, spotlightFile } from './notices.ts';
import type { VtopQuirks } from './quirks.ts';
import { registrationNumber, type Site } from './register.ts';

export { livelyQuirks, type VtopQuirks } from './quirks.ts';

export interface SimulatedVtop extends SimulatedSchool {
  quirks: VtopQuirks;
  gate: Pick<Gate, 'username' | 'password' | 'emailedCode' | 'loginAttempts'>;
}

const LEAVE_CONTROLS: Record<string, string> = {
  '/hostels/student/leave/4': 'status',
  '/hostels/student/leave/6': 'history',
};

export async function startVtop(campus: Campus, quirks: VtopQuirks = {}): Promise<SimulatedVtop> {
  const site: Site = { campus, quirks, openedAt: campus.now };
  const gate = openGate(site);
  const violations: string[] = [];

  function handle(request: Incoming): Reply {
    const { method, url, body } = request;
    const status = quirks.faults?.shift();
    if (status) return html('The service is busy.', status, { 'retry-after': '0' });
    if (!url.pathname.startsWith('/vtop/')) return NOT_FOUND;
    const path = url.pathname.slice('/vtop'.length);
    const visit = gate.visitOf(request);
    const signInReply = gate.answer(request, visit);
    if (signInReply && method === 'POST' && (visit?.stage === 'signed-in' || visit?.stage === 'ended')) {
      violations.push(`POST ${path} with a saved sign-in`);
    }
    if (signInReply) return signInReply;

    const fields = method === 'POST' ? new URLSearchParams(body) : url.searchParams;
    const route = routeFor(site, method, path);
    const isKnown = route ?? ['GET /content', 'POST /logout'].includes(`${method} ${path}`);
    const control = LEAVE_CONTROLS[path];
    if (!isKnown || (control && fields.get('control') !== control)) violations.push(`${method} ${path}`);

    if (visit?.stage === 'signed-in' && quirks.requestsLeft !== undefined && quirks.requestsLeft-- <= 0) {
      quirks.requestsLeft = undefined;
      gate.endAll();
    }
    if (visit?.stage !== 'signed-in') return gate.turnAway();
    const refusal = quirks.refusals?.[path];
    if (path === '/content') return refusal ? html(REFUSALS[refusal]) : startPage(visit);
    if (fields.get('_csrf') !== visit.token || !isKnown) return NOT_FOUND;
    if (fields.get('authorizedID') !== registrationNumber(campus)) return html(REFUSALS.unable);
    if (refusal) return html(REFUSALS[refusal]);
    if (route) return serve(visit, path, route, fields);
    visit.stage = 'ended';
    return redirect('/vtop/open/page');
  }

  function startPage(visit: Visit): Reply {
    if (quirks.rotatingToken) gate.renewToken(visit);
    visit.menu = undefined;
    const identity = `<input type="hidden" id="authorizedIDX" value="${registrationNumber(campus)}">`;
    const news = (quirks.site ?? 'vellore') === 'vellore' ? spotlight(site) : '';
    return html(
      `<html><body>${identity}${tokenField(visit.token)}${quirks.pages?.['/content'] ?? news}</body></html>`,
    );
  }

  function serve(visit: Visit, path: string, route: Route, fields: URLSearchParams): Reply {
    if (route.menu && route.menu !== visit.menu) {
      return html(quirks.withoutMenu === 'empty-table' ? table([]) : REFUSALS.menu);
    }
    const recorded = quirks.pages?.[path];
    const answer = recorded ?? route.answer({ ...site, field: (name) => fields.get(name) ?? '' });
    if (answer === undefined) return html(REFUSALS.menu);
    if (!route.menu && !route.free) visit.menu = path;
    if (typeof answer !== 'string') {
      if (quirks.brokenFiles?.includes(answer.id)) return html(REFUSALS.unable);
      const headers = {
        'content-type': answer.mediaType,
        'content-disposition': contentDisposition(answer.name),
      };
      return { headers, body: answer.bytes() };
    }
    if (recorded !== undefined || route.free) return html(answer);
    if (quirks.rotatingToken) gate.renewToken(visit);
    const identity = `<input type="hidden" id="authorizedID" value="${registrationNumber(campus)}"/>`;
    return html(`<form>${identity}${answer}</form><script>var csrfValue = "${visit.token}";</script>`);
  }

  const server = await listen(handle, quirks.tls);
  return {
    source: 'vtop',
    url: `${server.origin}/vtop/open/page`,
    campus,
    quirks,
    server,
    gate,
    signIn: () => ({ cookie: gate.admit() }),
    expireSignIn: () => gate.endAll(),
    // Short answers are left out: six characters turn up anywhere by chance.
    secrets: () => [registrationNumber(campus), gate.username, gate.password, ...gate.secrets.filter(isLong)],
    get violations() {
      return server.peakParallel > 1 ? [...violations, 'overlapping requests'] : violations;
    },
    close: () => server.close(),
  };
}

const isLong = (secret: string): boolean => secret.length > 6;

function routeFor(site: Site, method: string, path: string): Route | undefined {
  if (method === 'POST') {
    return { ...academicRoutes(site), ...examinationRoutes, ...materialRoutes, ...noticeRoutes }[path];
  }
  const parts = path.split('/');
  if (method !== 'GET') return undefined;
  if (/^\/downloadPdf(\/[^/]+){4}$/.test(path)) return { free: true, answer: () => material(site, parts[4]) };
  if (/^\/examinations\/doDownloadQuestion(\/[^/]+){2}$/.test(path)) {
    return { free: true, answer: () => questionPaper(site, parts[3], parts[4]) };
  }
  if (/^\/downloadSpotLightViewFile\/\d+$/.test(path)) {
    return { free: true, answer: () => spotlightFile(site, parts[2]) };
  }
  return undefined;
}
