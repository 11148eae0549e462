import { onTestFinished } from 'vitest';
import { startMoodle } from '../../../src/demo/moodle/index.ts';
import { HOUR } from '../../../src/model/when.ts';
import { smallCampus } from '../../support/small-campus.ts';
import { enrolled, lineWith, refOf } from '../../support/student.ts';

export async function moodleSchool(quirks = {}, campus = smallCampus()) {
  const school = await startMoodle(campus, quirks);
  onTestFinished(() => school.close());
  return school;
}

/** A student who has synced once. `prepare` edits the campus before that, and files wait for `download`. */
export async function atMoodle(quirks = {}, { settings, prepare, download = false } = {}) {
  const campus = smallCampus();
  const [physics, history] = campus.courses;
  const workOf = (id) => campus.courses.flatMap(({ work }) => work).find((each) => each.id === id);
  prepare?.({ campus, physics, history, workOf });
  const began = await enrolled(startMoodle(campus, quirks), {
    settings: { files: { download }, ...settings },
  });
  const { student, wait } = began;

  /** Syncs an hour later, and gives the report with its changes. */
  async function syncLater(options) {
    wait(HOUR);
    const report = await student.sync(options);
    return { ...report, changes: await student.changesIn(report) };
  }
  const workLine = async (title) => lineWith(await student.ask('list_coursework'), title);
  const read = async (tool, title, input) =>
    student.ask('read', { ref: refOf(await student.ask(tool, input), title) });
  return { ...began, physics, history, workOf, syncLater, workLine, read };
}
