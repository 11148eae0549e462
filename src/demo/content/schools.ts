import { algorithms } from './courses/algorithms.ts';
import { databases } from './courses/databases.ts';
import { economics } from './courses/economics.ts';
import { history } from './courses/history.ts';
import { linearAlgebra } from './courses/linear-algebra.ts';
import { physics } from './courses/physics.ts';
import { psychology } from './courses/psychology.ts';
import type { CoursePlan, PostPlan } from './plan.ts';

interface SchoolPlan {
  name: string;
  zone: string;
  courses: CoursePlan[];
  messages: PostPlan[];
}

/** Invented schools and people. The timetables fit together, so that one student could attend them all. */
export const SCHOOLS = {
  canvas: {
    name: 'Alder Ridge University',
    zone: 'America/New_York',
    courses: [physics, linearAlgebra, history],
    messages: [
      {
        title: 'Choosing next term’s courses',
        author: 'Dana Whitlock',
        day: -3,
        html: '<p>Hi Maya, before you can register I need to lift your advising hold. Book fifteen minutes with me, and bring a first and a second choice for your lab science.</p>',
      },
    ],
  },
  brightspace: { name: 'Harbourview College', zone: 'America/Toronto', courses: [psychology], messages: [] },
  moodle: {
    name: 'Tallgrass Open University',
    zone: 'America/Detroit',
    courses: [economics],
    messages: [
      {
        title: 'Your case study topic',
        author: economics.teacher,
        day: -2,
        html: '<p>Rent control is a good choice, Maya. Keep to one city, and say what happened to the number of apartments on offer as well as to rents.</p>',
      },
    ],
  },
  vtop: {
    name: 'Palar Valley Institute of Technology',
    zone: 'Asia/Kolkata',
    courses: [algorithms, databases],
    messages: [
      {
        title: 'Proctor meeting',
        author: 'Dr. Revathi Sundaram',
        day: -4,
        html: '<p>Please meet me in my cabin this week with your CAT-1 marks. Remember that 75% attendance in each course is needed to write the FAT.</p>',
      },
    ],
  },
} satisfies Record<string, SchoolPlan>;

export type SchoolName = keyof typeof SCHOOLS;
