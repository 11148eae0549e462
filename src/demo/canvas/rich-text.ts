import type { CampusCourse, CampusFile } from '../campus.ts';
import { escapeHtml } from '../markup.ts';
import { campusId, signature, urlId, wireId, type Call } from './call.ts';

const THEME = 'https://uploads.canvas.invalid/account_1/attachments/1/canvas_global_app';
const FILE_LINK = /\b(href|src)="\/courses\/(\d+)\/files\/(\d+)(\/\w+)?[^"]*"/g;

export const fileUuid = (call: Call, id: number): string => `${call.keys.uuid}${id}`;

/** What lets a token caller open a file without signing in, as a query parameter. */
export function linkSecret(call: Call, id: number): string | undefined {
  const { linkSecret: kind = 'verifier' } = call.quirks;
  if (call.auth !== 'token' || kind === 'none') return undefined;
  return kind === 'verifier' ? `verifier=${fileUuid(call, id)}` : `location=${signature(call)}`;
}

/** Canvas has no attachments on assignments: teachers link to files from the instructions. */
export function withFileLinks(html: string, course: CampusCourse, files: CampusFile[]): string {
  const links = files.map(
    ({ id, name }) =>
      `<p><a class="instructure_file_link" href="/courses/${course.id}/files/${id}">${escapeHtml(name)}</a></p>`,
  );
  return html + links.join('');
}

/** HTML as the API serves it. A link written as `/courses/<campus id>/files/<campus id>` becomes a real one. */
export function richText(call: Call, html: string): string {
  const body = html
    .replace(FILE_LINK, (_, attribute: string, course: string, file: string, action?: string) => {
      const path = `courses/${wireId(call, campusId(course))}/files/${urlId(call, campusId(file))}`;
      const query = [linkSecret(call, campusId(file)), 'wrap=1'].filter(Boolean).join('&amp;');
      const { origin } = call.url;
      return `${attribute}="${origin}/${path}${action ?? ''}?${query}" data-api-endpoint="${origin}/api/v1/${path}" data-api-returntype="File"`;
    })
    .replace(
      /href="\/courses\/(\d+)\//g,
      (_, id: string) => `href="${call.url.origin}/courses/${urlId(call, campusId(id))}/`,
    )
    .replaceAll(' data-equation-content=', ' x-canvaslms-safe-mathml="&lt;math&gt;&lt;/math&gt;"$&');
  return body && call.auth === 'token'
    ? `<link rel="stylesheet" href="${THEME}.css">${body}<script src="${THEME}.js"></script>`
    : body;
}
