import { addDays, dayAt } from '../../model/when.ts';
import type { CampusPost } from '../campus.ts';
import { escapeHtml, plainText } from '../markup.ts';
import { standing } from './examinations.ts';
import { button, downloadLink, everyClass, header, redNotice, row, span, table } from './fragments.ts';
import type { Call, Download, Route, Routes } from './fragments.ts';
import { INDIA } from './quirks.ts';
import { countsOf, employeeId, printed, rollCalls, type Site } from './register.ts';

const LEAVE = '/hostels/student/leave/1';
const STAFF = '/hrms/employeeSearchForStudent';

/** Only Vellore is known to have every widget. */
const widget = (answer: (call: Call) => string, sites = ['vellore']): Route => ({
  free: true,
  answer: (call) => (sites.includes(call.quirks.site ?? 'vellore') ? answer(call) : undefined),
});

export const noticeRoutes: Routes = {
  '/get/dashboard/current/cgpa/credits': widget(credits, ['vellore', 'chennai']),
  '/get/dashboard/current/semester/course/details': widget(courseSummaries),
  '/get/upcoming/digital/assignments': widget(upcoming),
  '/get/scheduled/events': widget(events),
  '/get/last/five/feedbacks': widget(surveys),
  '/get/dashboard/proctor/message': widget(
    ({ campus }) => `\n\t${campus.messages.slice(-1).map(words).join('')}\n`,
  ),
  '/home': widget(spotlight, ['chennai']),
  '/academics/common/StudentClassMessage': { answer: classMessages },
  '/proctor/viewMessagesSendByProctor': { answer: proctorMessages },

  [LEAVE]: {
    // Bhopal alone opens this menu without `verifyMenu`.
    answer: ({ quirks: { site }, field }) =>
      site === 'ap' || (site === 'bhopal') === (field('verifyMenu') === 'true')
        ? undefined
        : '<h3>Leave</h3>',
  },
  '/hostels/student/leave/4': { menu: LEAVE, answer: (call) => leave(call, 'LeaveAppliedTable') },
  '/hostels/student/leave/6': {
    menu: LEAVE,
    answer: (call) => (call.quirks.site === 'bhopal' ? undefined : leave(call, 'LeaveHistoryTable')),
  },
  '/hostels/student/barcodeleave': {
    answer: (call) => (call.quirks.site === 'bhopal' ? leave(call, 'LeaveHistoryTable') : undefined),
  },

  '/proctor/viewProctorDetails': { answer: () => profile('Dr Meera Nair', 'Assistant Professor') },
  '/hrms/viewHodDeanDetails': {
    answer: () => profile('Dr Anil Menon', 'Head of Department') + profile('Dr Latha Iyer', 'Dean'),
  },
  [STAFF]: { answer: () => '<input name="empId">' },
  '/hrms/EmployeeSearchForStudent': { menu: STAFF, answer: staffSearch },
  '/hrms/EmployeeSearch1ForStudent': { menu: STAFF, answer: staffProfile },
};

/** VTOP's messages are plain text with no subject. */
const words = ({ title, html }: CampusPost): string => span(`${title}. ${plainText(html)}`);

const running = (site: Site): ReturnType<typeof everyClass> =>
  everyClass(site).filter(({ course }) => course.endsAt > site.campus.now);

function credits(site: Site): string {
  const { gpa, credits: earned } = standing(site);
  const lines = Object.entries({
    'Total Credits Required': 160,
    'Earned Credits': earned,
    'Current CGPA': gpa,
  }).map(
    ([label, value]) => `<li class="list-group-item">${span(`${label} :`)}<span>${span(value)}</span></li>`,
  );
  return `<ul class="list-group">${lines.join('')}</ul>`;
}

function courseSummaries(site: Site): string {
  const rows = running(site).map((taught, index) => {
    const { percent } = countsOf(rollCalls(site, taught.semester, taught));
    const course = { html: `${span(taught.course.code)}- ${span(taught.course.name)}` };
    return row([index + 1, course, taught.type, percent.toFixed(1), percent < 80 ? 'Be cautious' : 'Good']);
  });
  return table([header('#|Code - Course Name|Type|Attendance|Remarks', 'th'), ...rows]);
}

/** Its rows are broken in the same way as the real ones. */
function upcoming(site: Site): string {
  const rows = running(site).flatMap(({ course, work }) =>
    work
      .filter(({ dueAt = 0 }) => dueAt > site.campus.now)
      .map(({ title, dueAt = 0 }, index) =>
        row([index + 1, course.name, title]).replace('</tr>', `<<td>${printed(dueAt, 'dd-MM-yyyy')}</tr>`),
      ),
  );
  return table([header('#|Course Name|Title|Last Date|Uploaded', 'th'), ...rows]);
}

function events({ campus, quirks }: Site): string {
  return Array.from({ length: 6 }, (_, index) => {
    const day = addDays(dayAt(campus.now, INDIA), index);
    const cards = (quirks.events ?? [])
      .filter((event) => event.day === day)
      .map(
        ({ title, category, organiser }) =>
          `<div class="card-body small"><span class="card-title">${escapeHtml(title)}</span>` +
          `(<span class="fst-italic">${escapeHtml(category)}</span>)<span class="text-secondary">${day}</span>` +
          `<small>${escapeHtml(organiser)}</small></div>`,
      );
    return (
      `<div class="card"><div class="h5">${printed(day, 'dd')}</div>` +
      `<div class="subtitle">${printed(day, 'MMM-yyyy')}</div>` +
      `${cards.join('') || '<div class="card-body">--- No events scheduled ---</div>'}</div>`
    );
  }).join('');
}

function surveys({ quirks }: Site): string {
  const rows = (quirks.surveys ?? []).map(({ title, done }, index) =>
    row([index + 1, title, 'General', done ? 'Completed' : 'Not Completed']),
  );
  return table([header('#|Feedback|Category|Status', 'th'), ...rows]);
}

export function spotlight({ quirks }: Site): string {
  const notices = quirks.spotlight ?? [];
  const panels = [...new Set(['Academics', ...notices.map(({ category }) => category)])].map((name) => {
    const lines = notices.flatMap(({ category, text, link, file }, index) => {
      if (category !== name) return [];
      if (file) return `<li>${downloadLink(`downloadSpotLightViewFile/${index}`, text)}</li>`;
      return `<li>${link ? `<a href="${escapeHtml(link)}">${span(text)}</a>` : span(text)}</li>`;
    });
    const list = `<ul>${lines.join('')}</ul>`;
    return quirks.site === 'chennai'
      ? `<div class="offcanvas"><div class="offcanvas-header">${span(name)}</div><div class="offcanvas-body">${list}</div></div>`
      : `<div class="spotlightMsgDivs"><h5>${escapeHtml(name)}</h5>${list}</div>`;
  });
  return `<div id="spotlightCanvas">${panels.join('')}</div>`;
}

export function spotlightFile({ quirks }: Site, index: string | undefined): Download | undefined {
  const { text, file } = quirks.spotlight?.[Number(index)] ?? {};
  if (!file) return undefined;
  return { id: -1, name: `${text ?? ''}.txt`, mediaType: 'text/plain', bytes: () => Buffer.from(file) };
}

function classMessages({ campus }: Site): string {
  const messages = campus.courses
    .filter(({ endsAt }) => endsAt > campus.now)
    .flatMap(({ code, name, announcements }) =>
      announcements.map((post) => `<h5>Course: ${span(`${code} - ${name}`)}<br>Message: ${words(post)}</h5>`),
    );
  return messages.join('') || redNotice('No Messages Sent by Faculty');
}

function proctorMessages({ campus }: Site): string {
  const rows = campus.messages.map((post, index) =>
    row([index + 1, printed(post.postedAt, 'dd-MMM-yyyy'), { html: words(post) }]),
  );
  return rows.length > 0 ? table([header('Sl.No.|Date|Message'), ...rows]) : redNotice('No Messages');
}

function leave({ quirks, campus }: Site, id: string): string {
  const today = dayAt(campus.now, INDIA);
  const rows = (quirks.leave ?? [])
    .filter(({ to }) => to < today === (id === 'LeaveHistoryTable'))
    .map(({ place, reason, from, to, status }, index) => {
      const dates = [`${printed(from, 'dd-MMM-yyyy')} 08:00`, `${printed(to, 'dd-MMM-yyyy')} 20:00`];
      const cells = [place, reason, 'HOME TOWN', ...dates, status];
      return row(
        quirks.site === 'chennai' ? ['', '', `L${index}`, ...cells, 'No remarks'] : ['', '', ...cells],
      );
    });
  return table(rows, `id="${id}"`);
}

function profile(name: string, designation: string): string {
  const details = {
    'Name of the Faculty': name,
    Designation: designation,
    'E-Mail Id': `${name.toLowerCase().replace(/\W+/g, '.')}@example.edu`,
    'Cabin Number': `SJT ${100 + (Number(employeeId(name)) % 700)}`,
  };
  return table(Object.entries(details).map((pair) => row(pair)));
}

const staff = ({ campus }: Site): string[] => [
  ...new Set([...campus.courses.map(({ teacher }) => teacher), 'Another Teacher']),
];

function staffSearch(call: Call): string {
  const rows = staff(call)
    .filter((name) => name.toLowerCase().includes(call.field('empId').toLowerCase()))
    .map((name) =>
      row([name.toUpperCase(), 'Professor', 'SCOPE', button('getEmployeeIdNo', employeeId(name))]),
    );
  return table([header('Name of the Faculty|Designation|School / Centre|Action'), ...rows]);
}

function staffProfile(call: Call): string | undefined {
  const name = staff(call).find((each) => employeeId(each) === call.field('empId'));
  const hours = table([header('Week Day|Timings'), row(['Tuesday', '03:00 PM - 04:00 PM'])]);
  return name && profile(name, 'Professor') + hours;
}
