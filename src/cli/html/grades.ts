import { gradeText } from '../../mcp/grades.ts';
import { factText } from '../../mcp/text/quoting.ts';
import { joined } from '../../mcp/text/words.ts';
import { marginText } from '../../model/attendance.ts';
import { type Content, html, type Markup } from './markup.ts';
import { bar, courseTag, type Palette, titleOf } from './names.ts';
import type { Overview } from './overview.ts';
import { nothing, type Section } from './page.ts';

type Row = Overview['grades']['courses'][number]['rows'][number];

const MOST_MARKS = 5;

const flattened = (rows: Row[]): Row[] => rows.flatMap((row) => [row, ...flattened(row.rows)]);

export function gradesSection({ grades, coverage }: Overview, palette: Palette): Section {
  const courses = grades.courses.filter(({ rows }) => rows.length > 0);
  const transcripts = grades.transcripts.flatMap(({ account, rows }) =>
    rows
      .filter(({ kind }) => kind === 'grade-total')
      .slice(0, 1)
      .map(({ title, mark, facts = {} }) => {
        const figure = joined([title, mark && gradeText(mark, { isTotal: true })], ' ');
        return html`<p class="soft overall">
          ${joined([`Overall at ${account}: ${figure}`, ...Object.entries(facts).map(factText)])}
        </p>`;
      }),
  );
  const books = courses.map(({ name, rows }) => gradebook(name, flattened(rows), palette));
  return {
    id: 'grades',
    title: 'Grades',
    note: "released marks, and each school's own totals",
    content: [
      books.length > 0 ? html`<div class="books">${books}</div>` : nothing('course grades', coverage),
      transcripts,
    ],
  };
}

function gradebook(name: string, rows: Row[], palette: Palette): Markup {
  const course = rows[0]?.course;
  const total = rows.find(({ kind }) => kind === 'grade-total')?.mark;
  const pieces = rows.filter(({ kind }) => kind === 'grade');
  const released = pieces
    .filter(({ mark }) => mark?.state === 'graded' || mark?.state === 'excused')
    .sort((a, b) => (a.mark?.gradedAt ?? 0) - (b.mark?.gradedAt ?? 0));
  const rest = joined([
    released.length > MOST_MARKS && `${released.length - MOST_MARKS} more marks`,
    pieces.length > released.length && `${pieces.length - released.length} not graded or not released`,
  ]);
  const { state, score, outOf } = total ?? {};
  const marks = released.slice(-MOST_MARKS).map(
    ({ title, mark }) =>
      html`<div>
        <dt><bdi>${title}</bdi></dt>
        <dd>${gradeText(mark)}</dd>
      </div>`,
  );
  return html`<article class="${palette(course)}">
    <h3>${courseTag(course, palette)} <bdi>${name}</bdi></h3>
    ${
      state === 'graded'
        ? html`<p class="total">${gradeText(total, { isTotal: true })}</p>`
        : html`<p class="soft no-total">
            ${total ? `Total: ${gradeText(total, { isTotal: true })}` : 'No total given'}
          </p>`
    }
    ${state === 'graded' && score !== undefined && outOf ? bar((100 * score) / outOf) : undefined}
    <dl>${marks}</dl>
    ${rest && html`<p class="soft">${rest}</p>`}
  </article>`;
}

/** Most schools keep no attendance that Coursepack can read, and then the page has no such section. */
export function attendanceSection({ attendance }: Overview, palette: Palette): Section | undefined {
  const { classes, requiredPercent } = attendance;
  if (classes.length === 0) return undefined;
  const tiles = classes.map((row): Content => {
    const { course, attendance: counts, percent, atRisk } = row;
    const figures =
      counts && percent !== undefined
        ? html`<p class="total">${percent}% ${atRisk && html`<span class="tag bad">At risk</span>`}</p>
            ${bar(percent, requiredPercent)}
            <p class="soft">
              ${joined([`${counts.attended} of ${counts.total}`, marginText(counts, requiredPercent), counts.debarment])}
            </p>`
        : html`<p class="soft no-total">${counts ? 'No class posted yet' : 'Counts not known'}</p>`;
    return html`<article class="${palette(course)}">
      <h3>${courseTag(course, palette)} ${titleOf(row)}</h3>
      ${figures}
    </article>`;
  });
  return {
    id: 'attendance',
    title: 'Attendance',
    note: `posted classes only · ${requiredPercent}% required`,
    content: html`<div class="books">${tiles}</div>`,
  };
}
