import { startBrightspace } from '../../../src/demo/brightspace/index.ts';
import { brightspace } from '../../../src/sync/sources/brightspace/index.ts';
import { smallCampus } from '../../support/small-campus.ts';
import { enrolled, refOf } from '../../support/student.ts';

/** A student at a simulated Brightspace, synced once. `edit` gets the physics course before the school starts. */
export async function atBrightspace(quirks = {}, { edit, withFeed, ...options } = {}) {
  const campus = smallCampus();
  const [physics] = campus.courses;
  edit?.(physics, campus);
  const school = await startBrightspace(campus, quirks);
  const feedUrl = withFeed ? school.feedUrl : undefined;
  const first = await enrolled(school, { source: brightspace, feedUrl, ...options });
  const { student } = first;
  const paths = () => school.server.requests.map(({ url }) => url.pathname);

  return {
    ...first,
    physics,
    quirks,
    paths,
    workOf: (id) => physics.work.find((work) => work.id === id),
    deadlines: () => student.ask('list_deadlines', { days: 30 }),
    outline: () => student.ask('get_outline', { course: 'PHY2010' }),
    /** Reads the item that is listed with `title` in `answer`. */
    read: async (answer, title) => student.ask('read', { ref: refOf(await answer, title) }),

    /** Syncs again, and gives what that took and found. */
    async resync(options) {
      school.server.requests.length = 0;
      const report = await student.sync(options);
      return { ...report.accounts[0], changes: await student.changesIn(report), paths: paths() };
    },

    /** Rewrites the JSON of every route that ends so. */
    alter(ending, change) {
      school.server.intercept = async (request, answer) => {
        const reply = await answer(request);
        if (!request.url.pathname.endsWith(ending) || reply.status !== 200) return reply;
        const data = JSON.parse(reply.body);
        return { ...reply, body: JSON.stringify(change(data, request) ?? data) };
      };
    },

    fail(ending, status) {
      school.server.intercept = (request, answer) =>
        request.url.pathname.endsWith(ending) ? { status } : answer(request);
    },
  };
}

export const linesWith = (answer, text) => answer.split('\n').filter((line) => line.includes(text));
