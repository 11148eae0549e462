import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { startMoodle } from '../../src/demo/moodle/index.ts';
import { startVtop } from '../../src/demo/vtop/index.ts';
import { smallCampus } from '../support/small-campus.ts';

/** Every simulated school that needs a sign-in, by its source's name. */
const SCHOOLS = {
  canvas: startCanvas,
  brightspace: startBrightspace,
  moodle: startMoodle,
  vtop: startVtop,
};

export const SOURCES = Object.keys(SCHOOLS);

/** The small campus in that system. VTOP gives days without times, and they are India's. */
export function startSchool(source) {
  const campus = smallCampus();
  return SCHOOLS[source](source === 'vtop' ? { ...campus, zone: 'Asia/Kolkata' } : campus);
}

/** A new sign-in to the school, with its calendar feed where it has one. */
export const signIn = (student, school) => student.add(school, undefined, { feedUrl: school.feedUrl });
