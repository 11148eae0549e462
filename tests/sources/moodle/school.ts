import { onTestFinished } from 'vitest';
import { startMoodle } from '../../../src/demo/moodle/index.ts';
import { smallCampus } from '../../support/small-campus.ts';

export async function moodleSchool(quirks = {}, campus = smallCampus()) {
  const school = await startMoodle(campus, quirks);
  onTestFinished(() => school.close());
  return school;
}
