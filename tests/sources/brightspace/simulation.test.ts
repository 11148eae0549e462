import { afterEach, describe, expect, it } from 'vitest';
import { startBrightspace } from '../../../src/demo/brightspace/index.ts';
import { smallCampus } from '../../support/small-campus.ts';

const LE = '/d2l/api/le/1.100/';
const WHOAMI = '/d2l/api/lp/1.62/users/whoami';
const DATES = 'startDateTime=2027-01-01T00:00:00.000Z&endDateTime=2028-01-01T00:00:00.000Z';

let school;
afterEach(() => school.close());

async function start(quirks) {
  school = await startBrightspace(smallCampus(), quirks);
  const { cookie, token } = school.signIn();
  const own = cookie ? { cookie } : { authorization: `Bearer ${token}` };
  return (path, headers = own) => fetch(new URL(path, school.server.origin), { headers, redirect: 'manual' });
}

// A lenient simulation would let a wrong client pass.
describe('the simulated Brightspace', () => {
  it.each([
    ['/d2l/api/le/1.98/100/news/', 404],
    [`${LE}100/news`, 404],
    [`${LE}100/content/toc/`, 404],
    [`${LE}100/grades/final/values/myGradeValue`, 404],
    [`${LE}calendar/events/myEvents/?${DATES}`, 400],
    [`${LE}calendar/events/myEvents/?orgUnitIdsCSV=100&${DATES.replaceAll('.000', '')}`, 400],
    [`${LE}calendar/events/myEvents/?orgUnitIdsCSV=100&${DATES}`, 200],
    ['/d2l/api/lp/1.62/courses/100', 403],
  ])('answers %s with %i', async (path, status) => {
    expect((await (await start())(path)).status).toBe(status);
  });

  it('sets a bookmark on the last page too, and no validator', async () => {
    const response = await (await start())('/d2l/api/lp/1.62/enrollments/myenrollments/');
    expect((await response.json()).PagingInfo).toEqual({ Bookmark: '3', HasMoreItems: false });
    expect(response.headers.has('etag')).toBe(false);
  });

  it('keeps a token out of the course folder', async () => {
    const get = await start({ credential: 'token' });
    expect((await get(WHOAMI)).status).toBe(200);
    expect((await get('/content/enforced/100-PHY2010/entropy-notes.txt')).status).toBe(302);
  });

  it('refuses lapsed cookies even on the public route', async () => {
    const get = await start();
    school.expireSignIn();
    expect((await get('/d2l/api/versions/')).status).toBe(403);
    expect((await get('/d2l/api/versions/', {})).status).toBe(200);
  });

  it('lists an ended course as active, refuses its routes and is silent about it in the calendar', async () => {
    const get = await start({ courses: { 100: { ended: true } } });
    const { Items } = await (await get('/d2l/api/lp/1.62/enrollments/myenrollments/')).json();
    expect(Items[1].Access).toMatchObject({ IsActive: true, CanAccess: false });
    expect((await get(`${LE}100/news/`)).status).toBe(403);
    expect(
      (await (await get(`${LE}calendar/events/myEvents/?orgUnitIdsCSV=100&${DATES}`)).json()).Objects,
    ).toEqual([]);
  });

  it('notes a write, a viewer page and a quick link as violations', async () => {
    const get = await start();
    await fetch(school.server.origin + WHOAMI, { method: 'POST' });
    await get('/d2l/le/content/100/viewContent/152/View');
    await get('/d2l/common/dialogs/quickLink/quickLink.d2l?ou=100');
    expect(school.violations).toHaveLength(3);
  });
});
