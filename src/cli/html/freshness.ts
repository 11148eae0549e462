import { ageText } from '../../mcp/text/dates.ts';
import { joined } from '../../mcp/text/words.ts';
import type { Instant } from '../../model/when.ts';
import { html, type Markup } from './markup.ts';
import { courseTag, type Palette } from './names.ts';
import type { Overview, Reading } from './overview.ts';
import type { Section } from './page.ts';

export function freshnessSection({ freshness, view }: Overview, palette: Palette): Section {
  const { resources, accounts } = freshness;
  const groups = accounts.map(
    ({ name, state, rows }) =>
      html`<tbody>
        <tr>
          <th scope="rowgroup" colspan="${resources.length + 1}" class="account">
            ${name} <span class="soft">${state}</span>
          </th>
        </tr>
        ${rows.map(
          ({ course, readings }) =>
            html`<tr>
              <th scope="row">${courseTag(course, palette) ?? 'Whole account'}</th>
              ${readings.map((reading) => cell(reading, view.now))}
            </tr>`,
        )}
      </tbody>`,
  );
  return {
    id: 'freshness',
    title: 'Freshness',
    note: 'how long ago each part was read · a dash where there is no such list',
    content: html`<div
      class="scroller"
      tabindex="0"
      role="group"
      aria-label="Freshness by course and resource"
    >
      <table>
        <thead>
          <tr>
            <th scope="col">Course</th>
            ${resources.map((resource) => html`<th scope="col">${resource}</th>`)}
          </tr>
        </thead>
        ${groups}
      </table>
    </div>`,
  };
}

function cell(reading: Reading | undefined, now: Instant): Markup {
  if (!reading) return html`<td class="soft">–</td>`;
  const { finding, readAt } = reading;
  const age = readAt !== undefined && ageText(readAt, now).replace(/^just | ago$/, '');
  if (!finding) return html`<td class="good">${age}</td>`;
  return html`<td class="warn" title="${finding.cause}">${joined([finding.code, age], ', ')}</td>`;
}
