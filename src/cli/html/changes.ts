import { type News, TOPICS } from '../../mcp/changes/news.ts';
import { newsText, openingText, TOPIC_HEADINGS } from '../../mcp/changes/text.ts';
import type { Coverage } from '../../mcp/coverage/gaps.ts';
import type { Viewpoint } from '../../mcp/text/dates.ts';
import { type Content, html, type Markup } from './markup.ts';
import { courseTag, type Palette, paletteOf, titleOf } from './names.ts';
import { card, nothing, page, type Section } from './page.ts';

interface Changes {
  changes: News[];
  coverage: Coverage;
  /** Such as `since Mon 1 Feb 09:00`. */
  period: string;
}

/** The whole page for `diff --format html`. */
export function changesPage(changes: Changes, view: Viewpoint): string {
  const palette = paletteOf(changes.changes.map(({ course }) => course));
  const main = card(changesSection(changes, palette, view));
  return page({ title: 'What changed', coverage: changes.coverage, main }, view);
}

export function changesSection(
  { changes, coverage, period }: Changes,
  palette: Palette,
  view: Viewpoint,
): Section {
  const topics = TOPICS.map((topic): Content => {
    const rows = changes.filter((news) => news.topic === topic).map((news) => row(news, palette, view));
    return (
      rows.length > 0 &&
      html`<h3>${TOPIC_HEADINGS[topic]}</h3>
        <ul class="rows">
          ${rows}
        </ul>`
    );
  });
  return {
    id: 'changes',
    title: 'Changes',
    note: period,
    content: changes.length > 0 ? topics : nothing(`changes ${period}`, coverage),
  };
}

function row(news: News, palette: Palette, view: Viewpoint): Markup {
  const opening = openingText(news);
  return html`<li>
    <p>${courseTag(news.course, palette)} ${titleOf(news)}</p>
    <p class="${news.topic === 'deadlines' ? 'moved' : 'soft'}">${newsText(news, view)}</p>
    ${opening && html`<blockquote dir="auto">${opening}</blockquote>`}
  </li>`;
}
