import { quietText } from '../../mcp/briefing/text.ts';
import { dayText, type Viewpoint } from '../../mcp/text/dates.ts';
import { oneLine } from '../../mcp/text/quoting.ts';
import { joined } from '../../mcp/text/words.ts';
import { dayAt } from '../../model/when.ts';
import type { Agenda, Obligation } from './agenda.ts';
import { html, type Markup } from './markup.ts';
import { courseTag, type Palette, titleOf } from './names.ts';
import type { Overview } from './overview.ts';
import { nothing, type Section } from './page.ts';

const QUOTE_LENGTH = 240;

export function deadlinesSection(agenda: Agenda, overview: Overview, palette: Palette): Section {
  const { view, coverage, briefing } = overview;
  const list = (rows: Obligation[]): Markup =>
    html`<ul class="rows dated">
      ${rows.map((row, index) => line(row, rows[index - 1], palette, view))}
    </ul>`;
  const leftOut = quietText(briefing);
  return {
    id: 'deadlines',
    title: 'Deadlines',
    note: leftOut && `not shown: ${leftOut}`,
    content: [
      agenda.overdue.length > 0 &&
        html`<h3>Past due</h3>
          ${list(agenda.overdue)}`,
      html`<h3>Coming up</h3>`,
      agenda.coming.length > 0
        ? list(agenda.coming)
        : nothing('unfinished work or exams in these weeks', coverage),
    ],
  };
}

function line(row: Obligation, previous: Obligation | undefined, palette: Palette, view: Viewpoint): Markup {
  const { anchor, day, time, course, ref, details, alarm, quote } = row;
  const dayName = day === dayAt(view.now, view.zone) ? 'Today' : dayText(day, view);
  return html`<li id="${anchor}">
    <p class="when">
      <time datetime="${day}" class="${day === previous?.day && 'repeated'}">${dayName}</time>
      <span class="soft">${time}</span>
    </p>
    <div>
      <p>
        ${courseTag(course, palette)} ${titleOf(row)} ${alarm && html`<span class="tag bad">${alarm}</span>`}
        ${quote ? html`<span class="tag warn">Unconfirmed</span>` : row.isExam && html`<span class="tag">Exam</span>`}
      </p>
      <p class="soft">${joined([details, ref])}</p>
      ${quote && html`<blockquote dir="auto">${oneLine(quote, QUOTE_LENGTH)}</blockquote>`}
    </div>
  </li>`;
}
