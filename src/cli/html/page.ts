import { createHash } from 'node:crypto';
import type { Coverage } from '../../mcp/coverage/gaps.ts';
import { gapLine } from '../../mcp/coverage/text.ts';
import { ageText, nowText, type Viewpoint } from '../../mcp/text/dates.ts';
import { count, joined } from '../../mcp/text/words.ts';
import { type Content, html, type Markup } from './markup.ts';
import { STYLE } from './style.ts';

/** Tells a page that Coursepack wrote, and may replace, from any other file. */
export const GENERATOR = '<meta name="generator" content="Coursepack">';

/** Nothing may load or run. The one style sheet is allowed by its hash. */
const POLICY = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'; base-uri 'none'; form-action 'none'`;

export interface Section {
  id: string;
  title: string;
  note?: string;
  content: Content;
}

interface Page {
  title: string;
  coverage: Coverage;
  /** The sections to link to from the top. */
  contents?: Section[];
  main: Content;
}

/** A whole document that, like every answer, starts with how fresh and complete it is. */
export function page({ title, coverage, contents = [], main }: Page, view: Viewpoint): string {
  const links = contents.map(({ id, title }) => html`<a href="#${id}">${title}</a>`);
  const body = html`<header>
      <div>
        <p class="brand">Coursepack</p>
        <h1>${title}</h1>
        ${verdict(coverage, view)}
      </div>
      ${links.length > 0 && html`<nav aria-label="Sections">${links}</nav>`}
    </header>
    <main>${gapList(coverage, view)}${main}</main>
    <footer>A snapshot from ${nowText(view)}. It does not update itself.</footer>`;
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta http-equiv="x-dns-prefetch-control" content="off">',
    '<meta name="referrer" content="no-referrer">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    GENERATOR,
    html`<title>${title} · Coursepack</title>`,
    `<style>${STYLE}</style>`,
    body,
    '</html>\n',
  ].join('\n');
}

export function card({ id, title, note, content }: Section): Markup {
  return html`<section id="${id}" aria-labelledby="${id}-title">
    <div class="heading">
      <h2 id="${id}-title">${title}</h2>
      ${note && html`<p class="soft">${note}</p>`}
    </div>
    ${content}
  </section>`;
}

/** An empty list over a gap proves nothing. */
export function nothing(what: string, { gaps }: Coverage): Markup {
  const text =
    gaps.length === 0
      ? `No ${what}.`
      : `Cannot tell: the store has no ${what}, but there may be some in the gaps above.`;
  return html`<p class="soft">${text}</p>`;
}

/** The page may be opened days later, so it gives the time from which the age was counted. */
function verdict({ readAt, gaps }: Coverage, view: Viewpoint): Markup {
  const state = gaps.length === 0 ? 'Complete' : count(gaps.length, 'gap');
  const age = readAt !== undefined && `read ${ageText(readAt, view.now)}`;
  return html`<p class="soft">
    <span class="tag ${gaps.length === 0 ? 'good' : 'warn'}">${joined([state, age], ', ')}</span> as of
    ${nowText(view)}
  </p>`;
}

function gapList({ gaps }: Coverage, view: Viewpoint): Content {
  const withCommands = (line: string): Content =>
    line.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
  return (
    gaps.length > 0 &&
    html`<ul class="gaps" aria-label="Gaps">
      ${gaps.map((gap) => html`<li>${withCommands(gapLine(gap, view))}</li>`)}
    </ul>`
  );
}
