import { describe, expect, it } from 'vitest';
import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { brightspace } from '../../src/sync/sources/brightspace/index.ts';
import { sampleText } from '../support/samples.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled, lineWith, refOf } from '../support/student.ts';

const sample = (name) => sampleText(`brightspace/${name}`);

/** The recordings come from four schools, and are served unchanged as one. */
async function recordedSchool() {
  const campus = { ...smallCampus(), now: Date.parse('2026-08-08T12:00:00Z') };
  const empty = {
    ...campus.courses[0],
    syllabus: '',
    groups: [],
    work: [],
    announcements: [],
    modules: [],
    classes: [],
    exams: [],
  };
  campus.courses = [400001, 400002].map((id) => ({ ...empty, id }));
  const recordings = {
    'organization/info': sample('organization-info.json'),
    'enrollments/myenrollments/': sample('myenrollments.json'),
    '400001/news/': sample('news.json'),
    '400001/quizzes/': sample('quizzes-page.json'),
    '400001/grades/categories/': sample('grade-categories.json'),
    '400002/dropbox/folders/': sample('dropbox-folders.json'),
    '400002/content/toc': sample('content-toc-legacy.json'),
  };
  for (const { Id } of JSON.parse(sample('dropbox-folders.json'))) {
    recordings[`400002/dropbox/folders/${Id}/submissions/mysubmissions/`] = '[]';
  }
  const settings = { courses: { current: ['Civics Knowledge Test', 'Scholarly Project Milestones'] } };
  return enrolled(startBrightspace(campus, { recordings }), { source: brightspace, settings });
}

describe('recorded Brightspace answers', () => {
  it('give two open courses of seven active ones, and ask nothing of the rest', async () => {
    const { student, school } = await recordedSchool();
    expect((await student.data('list_courses')).courses.map(({ name }) => name).sort()).toEqual([
      'Civics Knowledge Test',
      'Scholarly Project Milestones',
    ]);
    expect((await student.data('list_courses', { archived: true })).courses).toHaveLength(7);
    expect(school.server.requests.filter(({ url }) => /1[04]0000\d/.test(url.pathname + url.search))).toEqual(
      [],
    );
  });

  it('give undated work, and no deadline', async () => {
    const { student } = await recordedSchool();
    expect(lineWith(await student.ask('list_coursework'), 'CITI Certificate')).toMatch(
      /no due date.*not submitted/,
    );
    expect((await student.data('list_deadlines')).due).toEqual([]);
  });

  it('give announcements at their start date, in the zone of the school, with links and attachments', async () => {
    const { student } = await recordedSchool();
    const answer = await student.ask('list_announcements', { since: '2020-01-01' });
    expect(lineWith(answer, 'Welcome to Civics Literacy: ')).toMatch(/9 Sep 2020.*11:48/);
    expect(await student.ask('read', { ref: refOf(answer, 'System Maintance') })).toContain(
      'office@example.edu',
    );
    expect(await student.ask('read', { ref: refOf(answer, 'Brightspace Notifications') })).toContain(
      'Course Notifications.pdf',
    );
  });

  it('give quizzes with their limits, and say that the page on another host was not read', async () => {
    const { student } = await recordedSchool();
    const answer = await student.ask('list_coursework');
    expect(answer).toContain('Only part of the quiz list');
    expect(await student.ask('read', { ref: refOf(answer, 'Arithmetic Reasoning') })).toMatch(
      /36 minutes[^]*30 questions about arithmetic/,
    );
  });

  it('give categories that do not count, with no weights', async () => {
    const { student } = await recordedSchool();
    const answer = await student.ask('get_grades', { course: 'Civics Knowledge Test' });
    expect(lineWith(answer, 'Post Assessment - Arithmetic')).toMatch(/out of 10.*does not count/);
    expect(answer).not.toContain('weight');
  });

  it('give the old content tree whole, with no quick link followed and nothing new the second time', async () => {
    const { student, school } = await recordedSchool();
    const answer = await student.ask('get_outline', { course: 'Scholarly' });
    expect(lineWith(answer, 'Historical Case #5')).toContain('page');
    expect(answer.match(/Test Title/g)).toHaveLength(2);
    expect(answer).toMatch(/Tests.*\n {2}- .*survay.*\n {4}- .*Auto Test/);
    expect(school.violations).toEqual([]);
    expect(await student.changesIn(await student.sync({ depth: 'deep' }))).toEqual([]);
  });

  it('take the recorded 401 for a lapsed sign-in', async () => {
    const { student, school } = await recordedSchool();
    school.server.intercept = () => ({ status: 401, body: sample('error-401-invalid-token.json') });
    expect((await student.sync()).accounts[0].problem.code).toBe('signed-out');
  });
});
