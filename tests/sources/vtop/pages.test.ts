import { expect, test } from 'vitest';
import { academicCalendar } from '../../../src/sync/sources/vtop/academic-calendar.ts';
import { meetingsPage } from '../../../src/sync/sources/vtop/pages/attendance.ts';
import { parseMarkup } from '../../../src/sync/sources/vtop/pages/markup.ts';
import { classMessagesPage, spotlightIn } from '../../../src/sync/sources/vtop/pages/messages.ts';
import { timetablePage } from '../../../src/sync/sources/vtop/pages/timetable.ts';
import { isSameName } from '../../../src/sync/sources/vtop/pages/values.ts';

const table = (...rows) =>
  parseMarkup(
    `<table>${rows.map((row) => `<tr><td>${row.replaceAll('|', '</td><td>')}</td></tr>`).join('')}</table>`,
  );

test('a dropped or rejected registration is no class, and one that awaits approval is', () => {
  const statuses = ['Dropped', 'Registered and Rejected', 'Subject to Offering'];
  const rows = statuses.map((status, n) => `ART100${n} - Drawing ( TH )|VL${n}|A1 - MB1|${status}`);
  const { classes } = timetablePage('').parse(table('Course|Class Id|Slot/ Venue|Status', ...rows));
  expect(classes.map(({ code }) => code)).toEqual(['ART1002']);
});

test('class messages may come as a table', () => {
  expect(
    classMessagesPage.parse(table('Course|Message|Sent On', 'ART1000|Bring charcoal|02-Feb-2027')),
  ).toEqual([{ course: 'ART1000', text: 'Bring charcoal', sent: '02-Feb-2027' }]);
});

test("the start page's side menu is no spotlight", () => {
  const menu =
    '<div class="offcanvas-header"><span>Menu</span></div><ul class="offcanvas-body"><li>Marks</li></ul>';
  expect(spotlightIn(parseMarkup(`<div class="offcanvas">${menu}</div>`))).toBeUndefined();
});

test('attendance that is yet to be posted is an empty list', () => {
  expect(meetingsPage.parse(parseMarkup('<p>Yet to post.</p>'))).toEqual([]);
});

test('a page nested without end is refused', () => {
  expect(() => parseMarkup('<div>'.repeat(100_000))).toThrow('too deeply nested');
});

test('a name is the same with or without its title', () => {
  expect(isSameName('Dr. Drishti K. Rao', 'DRISHTI K RAO')).toBe(true);
  expect(isSameName('Dr. Ishti Rao', 'DRISHTI RAO')).toBe(false);
});

test('a calendar with no teaching day is not taken for a term without classes', async () => {
  const html = `<select id="classGroupId"></select><a onclick="processViewCalendar('01-FEB-2027')"></a>
    <table class="calendar-table"><tr><td><span>1</span><span>Teaching</span></td></tr></table>`;
  const calendar = academicCalendar({ read: async (page) => page.parse(parseMarkup(html)) });
  await expect(calendar.days('VL1')).rejects.toMatchObject({ code: 'unrecognised' });
});
