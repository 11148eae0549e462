import Database from 'better-sqlite3';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { startCanvas } from '../../../src/demo/canvas/index.ts';
import { HOUR } from '../../../src/model/when.ts';
import { smallCampus } from '../../support/small-campus.ts';
import { enrolled } from '../../support/student.ts';

/** Every item in the student's store, with its key. */
export function storedItems({ home }) {
  const db = new Database(join(home, 'coursepack.db'), { readonly: true });
  const rows = db.prepare('select key, kind, title, gone_at, data, body, sections from items').all();
  db.close();
  return rows.map(({ data, sections, gone_at, ...row }) => ({
    ...JSON.parse(data),
    ...row,
    sections: JSON.parse(sections),
    gone: gone_at !== null,
  }));
}

/**
 * A student at a simulated Canvas, synced once. `prepare` edits the physics course and the campus beforehand.
 * Downloads have tests of their own. The test fails if any sync leaves a mark at the school.
 */
export async function atCanvas(quirks = {}, prepare = undefined, way = 'token') {
  const campus = smallCampus();
  prepare?.(campus.courses[0], campus);
  const school = await startCanvas(campus, quirks);
  const pasted = way === 'cookie' ? school.signInWithCookie() : undefined;
  const { student, report, wait } = await enrolled(school, {
    pasted,
    settings: { files: { download: false } },
  });
  onTestFinished(() => expect(school.violations).toEqual([]));
  return {
    school,
    student,
    report,
    item: (type, id) => storedItems(student).find(({ key }) => key === `${type}:${school.idOf(id)}`),
    titled: (title) => storedItems(student).filter((item) => item.title === title && item.kind !== 'grade'),
    /** Those that the latest sync asked for. */
    paths: () => school.server.requests.map(({ url }) => url.pathname),

    /** Gives the changes that it found. */
    async syncAgain({ later = HOUR, ...options } = {}) {
      wait(later);
      school.server.requests.length = 0;
      const changes = await student.changesIn(await student.sync(options));
      return changes.map(({ type, title }) => `${type} ${title}`);
    },
  };
}
