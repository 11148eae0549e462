import type { Heading } from '../../mcp/context.ts';
import { oneLine, safeLink } from '../../mcp/text/quoting.ts';
import { type Content, html, type Markup } from './markup.ts';
import { HUES } from './style.ts';

const LONGEST_TITLE = 200;

/** Gives a course's label the class of its colour. */
export type Palette = (course?: string) => string;

export function paletteOf(courses: (string | undefined)[]): Palette {
  const order = [...new Set(courses)].filter((course) => course !== undefined);
  return (course = '') =>
    order.includes(course) ? `hue-${order.indexOf(course) % HUES.length}` : 'hue-none';
}

export function courseTag(course: string | undefined, palette: Palette): Content {
  return course && html`<bdi class="course ${palette(course)}">${course}</bdi>`;
}

/** A link to the school's page, where there is one. */
export function titleOf({ title, url }: Pick<Heading, 'title' | 'url'>): Markup {
  const [text, link] = [html`<bdi>${oneLine(title, LONGEST_TITLE)}</bdi>`, safeLink(url)];
  return link ? html`<a class="title" href="${link}">${text}</a>` : html`<span class="title">${text}</span>`;
}

/** A bar that repeats a percentage given beside it, with a tick where some level is required. */
export function bar(percent: number, required?: number): Markup {
  return html`<svg class="bar" aria-hidden="true">
    <rect class="track" y="3" width="100%" height="6" rx="3" />
    <rect class="fill" y="3" width="${Math.max(0, Math.min(percent, 100))}%" height="6" rx="3" />
    ${required !== undefined && html`<rect class="required" x="${required}%" width="2" height="12" />`}
  </svg>`;
}
