import { dayText, type Viewpoint } from '../../mcp/text/dates.ts';
import { count, joined } from '../../mcp/text/words.ts';
import { shareText } from '../../mcp/text/work.ts';
import { addDays, type Day, dayAt } from '../../model/when.ts';
import type { Obligation } from './agenda.ts';
import { html, type Markup } from './markup.ts';
import { courseTag, type Palette } from './names.ts';
import type { Section } from './page.ts';

export const WEEKS = 4;
/** A block grows by one step at each of these shares of the grade. */
const SHARE_STEPS = [3, 8, 15, 30];
/** An exam whose share is not known is still no small thing. */
const EXAM_STEP = 3;

export function workloadSection(coming: Obligation[], palette: Palette, view: Viewpoint): Section {
  const today = dayAt(view.now, view.zone);
  const weeks = Array.from({ length: WEEKS }, (_, index) =>
    week(addDays(today, index * 7), coming, palette, view),
  );
  const courses = [...new Set(coming.map(({ course }) => course))].sort();
  return {
    id: 'workload',
    title: 'Workload',
    note: 'height is share of the grade, where known · dashed is unconfirmed',
    content: html`<div class="weeks">${weeks}</div>
      <p class="legend">${courses.map((course) => courseTag(course, palette))}</p>`,
  };
}

function week(first: Day, coming: Obligation[], palette: Palette, view: Viewpoint): Markup {
  const days = Array.from({ length: 7 }, (_, index) => addDays(first, index));
  const rows = coming.filter(({ day, alarm }) => days.includes(day) && alarm !== 'Cancelled');
  const listed = rows.filter(({ quote }) => !quote);
  const exams = listed.filter(({ isExam }) => isExam).length;
  const summary = joined([
    listed.length > exams && `${listed.length - exams} due`,
    exams > 0 && count(exams, 'exam'),
    rows.length > listed.length && `${rows.length - listed.length} unconfirmed`,
  ]);
  const columns = days.map((day) => {
    const [weekday = '', date] = dayText(day, view).split(' ');
    const blocks = rows.filter((row) => row.day === day).map((row) => block(row, palette, view));
    return html`<div
      class="day ${weekday.startsWith('S') && 'weekend'} ${day === dayAt(view.now, view.zone) && 'today'}"
    >
      <div class="stack">${blocks}</div>
      <p aria-hidden="true">${weekday.charAt(0)}<b>${date}</b></p>
    </div>`;
  });
  return html`<div class="week">
    <div class="days">${columns}</div>
    <p><b>From ${dayText(first, view)}</b> <span class="soft">${summary || 'nothing listed'}</span></p>
  </div>`;
}

function block(row: Obligation, palette: Palette, view: Viewpoint): Markup {
  const { anchor, course, title, day, share, isExam, quote } = row;
  const step = share ? SHARE_STEPS.filter((least) => share >= least).length : isExam ? EXAM_STEP : 0;
  const name = joined([dayText(day, view), course, title, shareText(row), quote && 'unconfirmed'], ', ');
  const label = quote ? '?' : share && share >= 1 ? `${Math.round(share)}%` : isExam && 'exam';
  return html`<a
    href="#${anchor}"
    class="block step-${step} ${palette(course)} ${quote && 'unconfirmed'}"
    title="${name}"
    aria-label="${name}"
    >${label}</a
  >`;
}
