import { startBrightspace } from './brightspace/index.ts';
import { startCanvas } from './canvas/index.ts';
import { demoCanvasQuirks, type SchoolName } from './content/index.ts';
import { startMoodle } from './moodle/index.ts';
import type { StartSchool } from './school.ts';
import { livelyQuirks, startVtop } from './vtop/index.ts';

/** Each simulated school as the demo and the benchmark run it, on a campus from `demoCampus`. */
export const DEMO_SCHOOLS: { name: SchoolName; start: StartSchool }[] = [
  { name: 'canvas', start: (campus) => startCanvas(campus, demoCanvasQuirks(campus)) },
  { name: 'brightspace', start: startBrightspace },
  { name: 'moodle', start: startMoodle },
  { name: 'vtop', start: (campus) => startVtop(campus, livelyQuirks(campus)) },
];
