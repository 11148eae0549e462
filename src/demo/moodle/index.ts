import type { Campus } from '../campus.ts';
import { html, json, listen, type Incoming, type Reply } from '../loopback.ts';
import type { SimulatedSchool } from '../school.ts';
import { calendarFeed } from './calendar.ts';
import { serveFile } from './files.ts';
import type { MoodleQuirks } from './quirks.ts';
import { refusalOf, webService } from './service.ts';
import {
  issueToken,
  launch,
  loginPage,
  newKeys,
  PASSWORD,
  passwordSignIn,
  publicConfig,
  requireToken,
  seeOther,
  USERNAME,
} from './sign-in.ts';
import { Refusal, type Site, type Traces } from './site.ts';

export interface SimulatedMoodle extends SimulatedSchool {
  root: string;
  quirks: MoodleQuirks;
  traces: Traces;
  login: { username: string; password: string };
}

const FILES = '/webservice/pluginfile.php/';

export async function startMoodle(campus: Campus, quirks: MoodleQuirks = {}): Promise<SimulatedMoodle> {
  const { path: base = '' } = quirks;
  const keys = newKeys();
  const server = await listen(answer);
  const outside = await listen(answerOutside);
  const root = server.origin + base;
  const traces: Traces = { calls: [], emptySubmissions: new Set(), feedbackViewed: [], viewed: [] };
  const site: Site = { root, outside: outside.origin, campus, quirks, traces, violations: [] };
  const service = webService(site, keys);
  const holdsToken = (text: string): boolean => keys.pastTokens.some((token) => text.includes(token));

  function answer(request: Incoming): Reply {
    const { pathname, href } = request.url;
    if (holdsToken(href)) site.violations.push(`Put the token in the address of ${pathname}.`);
    if (quirks.outage === 'offline') return html('<p>Back soon.</p>', 503, { 'retry-after': '300' });
    if (!pathname.startsWith(`${base}/`)) return html('Not found', 404);
    try {
      return route(pathname.slice(base.length), request);
    } catch (error) {
      const { errorcode, message } = refusalOf(site, error);
      const missing = errorcode === 'filenotfound' || errorcode === 'invalidrecord';
      return json({ error: message, errorcode, stacktrace: null, debuginfo: null }, missing ? 404 : 200);
    }
  }

  function route(path: string, request: Incoming): Reply {
    const form = new URLSearchParams([...request.url.searchParams, ...new URLSearchParams(request.body)]);
    if (path.startsWith('/webservice/') && quirks.outage === 'web-services-off') return html('', 403);
    if (path.startsWith(FILES)) {
      if (!form.has('token')) throw new Refusal('missingparam');
      requireToken(site, keys, form.get('token'));
      return serveFile(site, path.slice(FILES.length), request, quirks.outsideStorage ?? false);
    }
    if (path.endsWith('/view.php')) {
      traces.viewed.push(path);
      site.violations.push(`Opened ${path}, which counts as viewing it.`);
    }
    switch (path) {
      case '/webservice/rest/server.php':
        return service(form);
      case '/lib/ajax/service-nologin.php':
        return request.body.includes('"tool_mobile_get_public_config"')
          ? publicConfig(site)
          : json([{ error: true }]);
      case '/login/token.php':
        return passwordSignIn(site, keys, form);
      case '/login/index.php':
        return loginPage(site, keys, request);
      case '/admin/tool/mobile/launch.php':
        return launch(site, keys, request);
      case '/calendar/export_execute.php':
        return form.get('authtoken') === keys.feedToken ? calendarFeed(site) : html('Invalid authentication');
      default:
        return /^\/(my\/|pluginfile\.php\/.*|.*\/view\.php)?$/.test(path)
          ? seeOther(`${root}/login/index.php`)
          : html('Not found', 404);
    }
  }

  function answerOutside(request: Incoming): Reply {
    if (holdsToken(JSON.stringify(request))) site.violations.push('Sent the token to another origin.');
    else if (/^\/\d+\//.test(request.url.pathname))
      return serveFile(site, request.url.pathname.slice(1), request, false);
    else site.violations.push('Followed a link to another site.');
    return html('Forbidden', 403);
  }

  return {
    source: 'moodle',
    url: `${root}/my/`,
    root,
    campus,
    quirks,
    traces,
    server,
    login: { username: USERNAME, password: PASSWORD },
    feedUrl: `${root}/calendar/export_execute.php?userid=${campus.student.id}&authtoken=${keys.feedToken}&preset_what=all&preset_time=custom`,
    violations: site.violations,
    signIn: () => ({ token: issueToken(keys) }),
    expireSignIn() {
      if (keys.token) keys.token.expired = true;
    },
    secrets: () => [
      ...keys.pastTokens,
      ...keys.sessions.keys(),
      keys.privateToken,
      keys.fileKey,
      keys.feedToken,
      PASSWORD,
    ],
    async close() {
      await Promise.all([server.close(), outside.close()]);
    },
  };
}
