// A simulated school in a process of its own, so that its work is not counted as Coursepack's.
import { demoCampus, moveOn } from '../../src/demo/content/index.ts';
import { startFeed } from '../../src/demo/ics/index.ts';
import type { Loopback } from '../../src/demo/loopback.ts';
import { DEMO_SCHOOLS } from '../../src/demo/schools.ts';
import { DAY, type Instant } from '../../src/model/when.ts';
import { type Order, planSchema, type Reports } from '../rig/school.ts';

const { source, size, now } = planSchema.parse(JSON.parse(process.argv[2] ?? ''));
const simulated = DEMO_SCHOOLS.find(({ name }) => name === source);
const campus = demoCampus({ now, size, school: simulated?.name });
const terms = [...new Set(campus.courses.map(({ term }) => term))];
const school = await (simulated?.start ?? startFeed)(campus);

const noTraffic = () => ({ requests: 0, laterPages: 0, firstAt: 0, lastAt: 0 });
let traffic = noTraffic();
const count: Loopback['intercept'] = async (request, answer) => {
  const arrivedAt = performance.now();
  if (traffic.requests++ === 0) traffic.firstAt = arrivedAt;
  if (['page', 'bookmark'].some((name) => request.url.searchParams.has(name))) traffic.laterPages++;
  const reply = await answer(request);
  traffic.lastAt = Math.max(traffic.lastAt, performance.now(), arrivedAt + school.server.latency);
  return reply;
};
school.server.intercept = count;
// Canvas sends downloads on to a second origin.
if ('storage' in school && school.storage instanceof Object)
  Object.assign(school.storage, { intercept: count });

/** Brightspace tells of a submission only when it is asked about that one assignment. */
function openFolders(): number {
  const work = campus.courses.filter(({ term }) => term === terms[0]).flatMap((course) => course.work);
  return work.filter(({ kind, grade }) => kind === 'assignment' && !grade?.released).length;
}

/** The teachers of one term make their edits, and the student hands in what they add. */
function passNights(termsAgo: number, nights: number, until: Instant): void {
  // `moveOn` edits the term of the first course.
  const isOfTerm = ({ term }: { term: string }): number => Number(term === terms[termsAgo]);
  campus.courses.sort((a, b) => isOfTerm(b) - isOfTerm(a));
  campus.now = until - nights * DAY;
  for (let night = 0; night < nights; night++) moveOn(campus);
  for (const work of campus.courses.flatMap((course) => course.work)) {
    const { title, dueAt = Infinity } = work;
    if (title.startsWith('Exercise') && dueAt < until) work.submittedAt ??= dueAt - DAY;
  }
}

function obey(order: Order): Reports[Order['do']] {
  switch (order.do) {
    case 'open':
      campus.now = order.now;
      return { url: school.url, pasted: 'signIn' in school ? school.signIn() : { token: '' } };
    case 'passNights':
      passNights(order.termsAgo, order.nights, order.until);
      return {};
    case 'startCounting':
      school.server.latency = order.latency;
      school.server.requests.length = 0;
      traffic = noTraffic();
      return {};
    case 'traffic':
      return {
        requests: traffic.requests,
        unavoidable: traffic.laterPages + (source === 'brightspace' ? openFolders() : 0),
        networkMs: traffic.lastAt - traffic.firstAt,
      };
  }
}

process.on('message', (order: Order) => process.send?.(obey(order)));
process.on('disconnect', () => process.exit());
process.send?.({});
