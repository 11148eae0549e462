import { expect, test } from 'vitest';
import { night } from '../../support/small-campus.ts';
import { moodleSchool } from './school.ts';

/** A careless client, to show that the simulation punishes what a real site punishes. */
async function careless(quirks) {
  const school = await moodleSchool(quirks);
  const { token } = school.signIn();
  const post = (path, form) =>
    fetch(school.root + path, { method: 'POST', body: new URLSearchParams(form), redirect: 'manual' });
  const send = (form) => post('/webservice/rest/server.php', { wstoken: token, ...form });
  const call = async (wsfunction, args) =>
    (await send({ wsfunction, moodlewsrestformat: 'json', ...args })).json();
  return { school, token, post, send, call };
}

test('it refuses unknown arguments and answers in XML by default', async () => {
  const { call, send } = await careless();
  expect(await call('core_course_get_contents', { courseid: 1000, extra: 1 })).toMatchObject({
    errorcode: 'invalidparameter',
  });
  expect(await call('core_enrol_get_users_courses', { userid: 7, returnusercount: 'false' })).toMatchObject({
    errorcode: 'invalidparameter',
  });
  expect(await (await send({ wsfunction: 'core_webservice_get_site_info' })).text()).toMatch(/^<\?xml/);
});

test('it reports a write hidden in a batch', async () => {
  const { school, call } = await careless();
  await call('tool_mobile_call_external_functions', {
    'requests[0][function]': 'mod_page_view_page',
    'requests[0][arguments]': '{}',
  });
  expect(school.violations).toEqual([expect.stringContaining('mod_page_view_page')]);
  expect(school.traces.viewed).toEqual(['mod_page_view_page']);
});

test('a pending policy looks like having no courses', async () => {
  const { call } = await careless({ outage: 'sitepolicynotagreed' });
  expect(await call('core_webservice_get_site_info')).toMatchObject({ userid: 7 });
  expect(await call('core_enrol_get_users_courses', { userid: 7 })).toEqual([]);
});

test("a group's deadline is in the calendar only when the group is named", async () => {
  const { call } = await careless({ work: { 114: { override: { for: 'group', dueAt: night(7) } } } });
  const args = { 'events[courseids][0]': 1000, 'options[timestart]': 0, 'options[timeend]': 2e9 };
  const names = async (more) =>
    (await call('core_calendar_get_calendar_events', { ...args, ...more })).events
      .map(({ name }) => name)
      .join();
  expect(await names()).not.toContain('Problem set 4');
  expect(await names({ 'events[groupids][0]': 1008 })).toContain('Problem set 4 - Tutorial A (Due date)');
});

test('files need the token and the service address', async () => {
  const { post, token } = await careless();
  const path = 'pluginfile.php/1523/mod_resource/content/0/entropy-notes.txt';
  expect((await post(`/${path}`, { token })).status).toBe(303);
  expect(await (await post(`/webservice/${path}`, { token: 'x' })).json()).toMatchObject({
    errorcode: 'invalidtoken',
  });
  expect((await post(`/webservice/${path}`, { token })).headers.get('etag')).toMatch(/^"[\da-f]{40}"$/);
});
