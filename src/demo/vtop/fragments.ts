import type { CampusFile } from '../campus.ts';
import { escapeHtml } from '../markup.ts';
import { semestersOf, type Class, type Semester, type Site } from './register.ts';

/** A signed-in request whose token and identity are right. */
export interface Call extends Site {
  field: (name: string) => string;
}

export type Download = Pick<CampusFile, 'id' | 'name' | 'mediaType' | 'bytes'>;

export interface Route {
  /** The menu that must be the open one. A route without one is a menu itself, unless it is `free`. */
  menu?: string;
  free?: boolean;
  /** Undefined is a refusal, as for a wrong field. */
  answer(call: Call): string | Download | undefined;
}

export type Routes = Record<string, Route>;

/** Markup, where a plain string would be escaped. */
export interface Raw {
  html: string;
}

export const raw = (html: string): Raw => ({ html });

export const span = (text: string | number): string => `<span>${escapeHtml(String(text))}</span>`;

export function row(cells: (string | number | Raw)[], { tag = 'td', style = 'tableContent' } = {}): string {
  const inner = cells.map(
    (cell) => `<${tag}>\n\t${typeof cell === 'object' ? cell.html : span(cell)}\n</${tag}>`,
  );
  return `<tr class="${style}">${inner.join('')}</tr>\n`;
}

/** Headers are written with `|` between them, and VTOP mostly sets them in plain cells. */
export const header = (names: string, tag = 'td'): string =>
  row(names.split('|'), { tag, style: 'tableHeader' });

export const wideRow = (html: string, columns: number, style = ''): string =>
  `<tr><td colspan="${columns}" class="${style}">${html}</td></tr>\n`;

export const table = (rows: string[], attributes = 'class="customTable"'): string =>
  `<table ${attributes}>${rows.join('')}</table>`;

export function scriptCall(name: string, ...values: string[]): string {
  return `javascript:${name}(${values.map((value) => `&#39;${escapeHtml(value)}&#39;`).join(',')});`;
}

export const button = (name: string, ...values: string[]): Raw =>
  raw(`<button type="button" onclick="${scriptCall(name, ...values)}">View</button>`);

export const downloadLink = (path: string, label = ''): string =>
  `<a class="btn btn-link" href="${scriptCall('vtopDownload', path)}">${span(label)}</a>`;

export const redNotice = (text: string): string => `<span style="color: red;">${text}</span>`;

export function select(id: string, options: { id: string; label: string }[]): string {
  const lines = options.map((option) => `<option value="${option.id}">${escapeHtml(option.label)}</option>`);
  return `<select name="${id}" id="${id}"><option value="" selected="selected">-- Choose --</option>${lines.join('')}</select>`;
}

/** A term that has not begun comes first. Only the timetable and attendance menus forget old terms. */
export function semesterPicker(site: Site, { forgetful = false } = {}): string {
  const hidden = (forgetful && site.quirks.hiddenTerms) || [];
  const listed = semestersOf(site).filter(({ label }) => !hidden.includes(label));
  return select('semesterSubId', [{ id: 'VL99990001', label: 'Next  Semester' }, ...listed]);
}

export function semesterOf(call: Call): Semester | undefined {
  const id = call.field('semesterSubId') || call.field('semSubId') || call.field('semester');
  return semestersOf(call).find((semester) => semester.id === id);
}

export function everyClass(site: Site): (Class & { semester: Semester })[] {
  return semestersOf(site).flatMap((semester) => semester.classes.map((each) => ({ ...each, semester })));
}

export const REFUSALS = {
  menu: '<div class="modal" id="msgBox"><span id="msgBoxInfoText"> This menu is not available at present!!! </span></div>',
  unable: '<div class="alert">Unable to process your request</div>',
  'not-authorized': '<h3>You are not authorized to use this service</h3>',
};
