import type { Download, Fields, Http, HttpRequest } from '../../http/types.ts';
import { hasCode, SourceError, stopsAccount } from '../../source-error.ts';
import type { Handle } from './pages/assignments.ts';
import {
  NothingOffered,
  parseMarkup,
  textOf,
  UnknownLayout,
  type Markup,
  type Page,
} from './pages/markup.ts';
import { isSignInPage, refusalIn, studentIn, tokenIn } from './pages/shell.ts';
import { blocked, signedOut } from './rules.ts';

/** A signed-in conversation with VTOP. The server remembers the open menu, so calls must not overlap. */
export interface Session {
  /** The registration number. It goes to VTOP and nowhere else. */
  student: string;
  startPage: Markup;
  /** Throws unless the sign-in is still alive. */
  confirm(): Promise<void>;
  read<T>(page: Page<T>, fields?: Fields): Promise<T>;
  download<T>(handle: Handle, consume: (download: Download) => Promise<T>): Promise<T>;
}

type Place = Omit<Page<unknown>, 'parse'>;

/** The start page names the student and the token that every other request needs. */
async function readStartPage(http: Http): Promise<{ page: Markup; student: string; token: string }> {
  const { text } = await http.request({ url: '/content' }).catch((error: unknown) => {
    throw hasCode(error, 'not-found') ? signedOut() : error;
  });
  const page = parseMarkup(text);
  if (isSignInPage(page)) throw signedOut();
  const [student, token] = [studentIn(page, text), tokenIn(page, text)];
  if (student && token) return { page, student, token };
  throw failure({ name: 'start page', path: '/content' }, refusalIn(page, true));
}

function failure({ name, optional }: Place, refusal?: 'refused' | 'blocked'): SourceError {
  if (!refusal) return new SourceError('unrecognised', `VTOP's ${name} has a layout that is not known.`);
  if (optional) return new SourceError('closed', `VTOP does not offer you its ${name} at present.`);
  return refusal === 'blocked'
    ? blocked()
    : new SourceError('school-error', `VTOP refused to show its ${name}.`);
}

export async function openSession(http: Http, root: string): Promise<Session> {
  const start = await readStartPage(http);
  const headers = { 'x-requested-with': 'XMLHttpRequest', referer: `${root}/content` };
  const refusedMenus = new Map<string, 'refused' | 'blocked'>();
  let { token } = start;
  let openMenu: string | undefined;
  let ended: SourceError | undefined;

  const baseFields = (): Fields => ({
    _csrf: token,
    authorizedID: start.student,
    x: new Date().toUTCString(),
  });

  /** Once the sign-in has ended, the reads still waiting fail without a request. */
  async function whileAlive<T>(work: () => Promise<T>): Promise<T> {
    if (ended) throw ended;
    try {
      return await work();
    } catch (error) {
      if (error instanceof SourceError && stopsAccount(error.problem)) ended = error;
      throw error;
    }
  }

  async function confirm(): Promise<void> {
    openMenu = undefined;
    const now = await readStartPage(http);
    if (now.student !== start.student)
      throw new SourceError('wrong-person', 'Another student has signed in.');
    token = now.token;
  }

  /** A 404 means a dead sign-in, a stale token or an unknown path. The start page tells which. */
  async function recovering<T>(place: Place, work: () => Promise<T>, again = true): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!hasCode(error, 'not-found')) throw error;
      const used = token;
      await confirm();
      if (again && token !== used) return recovering(place, work, false);
      throw failure(place, 'refused');
    }
  }

  async function post(path: string, fields: Fields, place: Place): Promise<Markup> {
    const { text } = await http.request({ url: path, form: { ...fields, ...baseFields() }, headers });
    const page = parseMarkup(text);
    if (isSignInPage(page)) throw signedOut();
    if (place.fragment && /<(html|body)\b/i.test(text) && textOf(page)) throw failure(place, refusalIn(page));
    token = tokenIn(page, text) ?? token;
    return page;
  }

  async function open(place: Place, menu: string): Promise<Markup> {
    const id = `${menu} ${String(place.bareMenu)}`;
    const earlier = refusedMenus.get(id);
    if (earlier) throw failure(place, earlier);
    openMenu = undefined;
    const page = await post(menu, place.bareMenu ? {} : { verifyMenu: 'true', nocache: Date.now() }, place);
    const refusal = refusalIn(page);
    if (refusal) {
      refusedMenus.set(id, refusal);
      throw failure(place, refusal);
    }
    openMenu = menu;
    return page;
  }

  async function enter(place: Place): Promise<void> {
    if (place.menu && place.menu !== openMenu) await open(place, place.menu);
  }

  async function fetchPage(place: Place, fields: Fields): Promise<Markup> {
    if (place.menu === place.path) return open(place, place.menu);
    await enter(place);
    const page = await post(place.path, fields, place);
    const refusal = refusalIn(page);
    if (refusal) throw failure(place, refusal);
    return page;
  }

  async function read<T>(page: Page<T>, fields: Fields): Promise<T> {
    const markup = await recovering(page, () => fetchPage(page, fields));
    try {
      return page.parse(markup);
    } catch (error) {
      if (error instanceof NothingOffered) throw failure(page, 'refused');
      throw error instanceof UnknownLayout ? failure(page, refusalIn(markup, true)) : error;
    }
  }

  async function download<T>(
    { path, menu, ...fields }: Handle,
    consume: (download: Download) => Promise<T>,
  ): Promise<T> {
    const place = { name: 'copy of this file', path, menu };
    return recovering(place, async () => {
      await enter(place);
      const isPost = Object.keys(fields).length > 0;
      const request: HttpRequest = { url: path, [isPost ? 'form' : 'query']: { ...fields, ...baseFields() } };
      return http.download({ ...request, headers }, (file) => {
        // As with a 404, only the start page tells whether this is the sign-in form.
        if (isErrorPage(file.headers)) throw new SourceError('not-found', 'VTOP sent a page for a file.');
        return consume(file);
      });
    });
  }

  return {
    student: start.student,
    startPage: start.page,
    confirm: () => whileAlive(confirm),
    read: (page, fields = {}) => whileAlive(() => read(page, fields)),
    download: (handle, consume) => whileAlive(() => download(handle, consume)),
  };
}

/** A teacher may upload an HTML file, but that comes with a name. */
function isErrorPage(headers: Headers): boolean {
  const isNamedHtml = /filename.*\.html?\b/i.test(headers.get('content-disposition') ?? '');
  return /html/i.test(headers.get('content-type') ?? '') && !isNamedHtml;
}
