import { unescape } from 'node:querystring';
import { htmlToMarkdown, linksIn } from '../../../readers/html.ts';
import { fullId, ID } from './ids.ts';

const FILE_PATH = new RegExp(
  `^(?:/api/v1)?(?:/(courses|groups|users|assessment_questions)/(${ID}))?/(?:files|media_attachments_iframe)/(${ID})(?=/|$)`,
);
const THUMBNAIL_PATH = new RegExp(`^/images/thumbnails/(?:show/)?${ID}`);
const PAGE_PATH = new RegExp(`^/courses/(${ID})/(?:pages|wiki)/([^/]+)/?$`);

/** Secrets that people paste as text, where no rewriting of links reaches them. */
const PASTED_SECRETS =
  /(?<=[?&;](?:verifier|sf_verifier|access_token)=)[\w.~%-]+|(?<=\/feeds\/calendars\/[a-z]+_)\w+/g;

export interface FileLink {
  id: string;
  /** Whose file the link says it is, such as `/courses/12`. Empty where it does not say. */
  owner: string;
  text?: string;
  /** Secrets that open a file of another course or person. They last for this run only. */
  access?: { verifier?: string; location?: string };
}

export interface PageLink {
  course: string;
  slug: string;
}

export interface RichText {
  markdown: string;
  files: FileLink[];
  pages: PageLink[];
}

/** Reads the same whether a token or a cookie fetched it, and holds no secret. */
export function richText(html: string | undefined, root: string): RichText {
  if (!html) return { markdown: '', files: [], pages: [] };
  const baseUrl = `${root}/`;
  const links = /\/(?:files|media_attachments_iframe|pages|wiki)\//.test(html) ? linksIn(html, baseUrl) : [];
  // Ids mean nothing on another host.
  const own = links.filter(({ url }) => url.origin === root);
  return {
    markdown: plainText(htmlToMarkdown(html, { baseUrl, rewriteUrl: (url) => steadyUrl(url, root) })),
    files: own.flatMap(({ url, text }) => fileLink(url, plainText(text)) ?? []),
    pages: own.flatMap(({ url }) => pageLink(url) ?? []),
  };
}

export function plainText(text: string | undefined): string {
  return (text ?? '').replace(PASTED_SECRETS, '…').trim();
}

/** A page for people, from an address that may be relative. */
export function webUrl(address: string | undefined, root: string): string | undefined {
  const url = address ? URL.parse(address, root) : null;
  return url && /^https?:$/.test(url.protocol) ? plainText(steadyUrl(url, root).href) : undefined;
}

export function fileLink(url: URL, text?: string): FileLink | undefined {
  const [, type, ownerId = '', id] = FILE_PATH.exec(url.pathname) ?? [];
  // The pictures of quiz questions are no part of what a student may keep.
  if (!id || type === 'assessment_questions') return undefined;
  const [verifier, location] = ['verifier', 'location'].map(
    (name) => url.searchParams.get(name) ?? undefined,
  );
  const access = (verifier ?? location) ? { verifier, location } : undefined;
  return { id: fullId(id), owner: type ? `/${type}/${fullId(ownerId)}` : '', text, access };
}

export function ownerCourse({ owner }: FileLink): string | undefined {
  return /^\/courses\/(\d+)$/.exec(owner)?.[1];
}

export function pageLink({ pathname }: URL): PageLink | undefined {
  const [, course, slug] = PAGE_PATH.exec(pathname) ?? [];
  return course && slug ? { course: fullId(course), slug: unescape(slug) } : undefined;
}

/** What follows a file's id comes and goes with the way of signing in, and may open the file to anyone. */
function steadyUrl(url: URL, root: string): URL {
  const path = (FILE_PATH.exec(url.pathname) ?? THUMBNAIL_PATH.exec(url.pathname))?.[0];
  const isCanvas =
    url.origin === root || url.searchParams.has('verifier') || url.pathname.startsWith('/courses/');
  return path && isCanvas ? new URL(path, url.origin) : url;
}
