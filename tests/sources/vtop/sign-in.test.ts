import { expect, onTestFinished, test } from 'vitest';
import { startVtop } from '../../../src/demo/vtop/index.ts';
import { settingsSchema } from '../../../src/model/settings.ts';
import { createHttp, createProbe } from '../../../src/sync/http/client.ts';
import { vtop } from '../../../src/sync/sources/vtop/index.ts';
import { smallCampus } from '../../support/small-campus.ts';

const settings = settingsSchema.parse({ sync: { perSecond: 1000, retryDelayMs: 0 } });

/** The simulated image holds its answer as a JPEG comment. */
const look = ({ bytes }) => Buffer.from(bytes).subarray(6, -2).toString().toLowerCase();

async function atTheForm(quirks = {}) {
  const school = await startVtop(smallCampus(), quirks);
  onTestFinished(() => school.close());
  const { root } = vtop.locate(school.url);
  const said = [];
  const signIn = ({ password = school.gate.password, captchas = [], codes = [], choice } = {}) =>
    vtop.signIn.terminal(
      {
        say: (text) => said.push(text),
        async ask(question, { hidden } = {}) {
          if (hidden) return password;
          if (/username/.test(question)) return ` ${school.gate.username.toLowerCase()} `;
          return codes.shift() ?? school.gate.emailedCode;
        },
        askAboutImage: async (_, image) => captchas.shift() ?? look(image),
        choose: async () => choice,
        signInBy: async (way) => ({ cookies: [`by=${way}`] }),
      },
      { root, settings, probe: createProbe(vtop.http, settings) },
    );
  const open = (credential, rules = vtop.http) => createHttp({ root, rules, credential, settings });
  const connect = (credential) => vtop.connect({ root, http: open(credential), settings, memory: new Map() });
  return { school, root, said, signIn, connect, open };
}

test('a wrong CAPTCHA brings a new image, and the right one a sign-in that works', async () => {
  const { school, said, signIn, connect } = await atTheForm();
  const credential = await signIn({ captchas: ['WRONG'] });
  expect(said.join()).toMatch(/not the right CAPTCHA/);
  expect(school.gate.loginAttempts).toBe(2);
  expect(JSON.stringify(credential)).not.toContain(school.gate.password);
  expect((await connect(credential)).identity).toMatchObject({ zone: 'Asia/Kolkata' });
  expect(school.violations).toEqual([]);
});

test.each([
  [{ password: 'nope' }, {}, /username or password is wrong/],
  [{}, { loginNotice: 'Your  Account is Locked' }, /locked the account/],
  [{}, { loginNotice: 'Number of Maximum Fail Attempts Reached' }, /locked the account/],
  [{}, { loginNotice: 'Change your password every 3 months' }, /password has expired/],
  [{}, { loginNotice: 'Something new' }, /reason that is not known/],
])('a failure is named and never tried again: %j %j', async (typed, quirks, message) => {
  const { school, signIn } = await atTheForm(quirks);
  await expect(signIn(typed)).rejects.toThrow(message);
  expect(school.gate.loginAttempts).toBe(1);
});

test('three wrong CAPTCHAs end the dialogue, and an empty one is never sent', async () => {
  const { school, signIn } = await atTheForm();
  await expect(signIn({ captchas: ['A', 'B', 'C'] })).rejects.toThrow(/turned down 3/);
  await expect(signIn({ captchas: [' '] })).rejects.toThrow(/nothing was sent/);
  expect(school.gate.loginAttempts).toBe(3);
});

test('a server error does not send the password twice', async () => {
  const { school, signIn } = await atTheForm();
  const isLogin = ({ method, url }) => method === 'POST' && url.pathname === '/vtop/login';
  school.server.intercept = (request, next) => (isLogin(request) ? { status: 503 } : next(request));
  await expect(signIn()).rejects.toThrow(/503/);
  expect(school.server.requests.filter(isLogin)).toHaveLength(1);
});

test('the emailed code may be mistyped or sent anew, without a second login', async () => {
  const { school, said, signIn, connect } = await atTheForm({ site: 'ap', emailedCode: true });
  await connect(await signIn({ codes: ['000000', 'new'] }));
  expect(said.join()).toMatch(/not the right code.*a new code/);
  expect(school.gate.loginAttempts).toBe(1);
});

test('reCAPTCHA leads to the browser or a pasted cookie, with no attempt and no reload', async () => {
  const { school, signIn } = await atTheForm({ recaptcha: true });
  expect(await signIn({ choice: 'browser' })).toEqual({ cookies: ['by=browser'] });
  expect(school.server.requests.filter(({ url }) => url.pathname === '/vtop/login')).toHaveLength(1);
  await expect(signIn({ choice: 'later' })).rejects.toThrow(/--cookie-stdin/);
  expect(school.gate.loginAttempts).toBe(0);
});

test('signing out ends the sign-in at the school', async () => {
  const { root, signIn, connect, open } = await atTheForm();
  const credential = await signIn();
  await vtop.signIn.signOut({ root, open: (rules) => open(credential, rules) });
  await expect(connect(credential)).rejects.toMatchObject({ code: 'signed-out' });
});

test.each([
  ['POST', '/examinations/processDigitalAssignmentUpload'],
  ['POST', '/hostels/student/leave/3'],
  ['POST', '/hostels/student/leave/4', { control: 'apply' }],
  ['POST', '/login'],
  ['POST', '/logout'],
  ['POST', '/proctor/viewStudentCredentials'],
  ['POST', '/PROCESSVIEWTIMETABLE'],
  ['GET', '/session/expired/out'],
  ['GET', '/downloadPdf/a/b/../../../logout'],
  ['GET', '/downloadPdf/a/b/c/..%2Flogout'],
])('sync cannot send %s %s', async (method, url, form) => {
  const { school, open } = await atTheForm();
  await expect(open({}).request({ method, url, form })).rejects.toMatchObject({ code: 'internal' });
  expect(school.server.requests).toEqual([]);
});

test.each([
  ['vellore', 'vtop.vit.ac.in'],
  ['VIT Chennai', 'vtopcc.vit.ac.in'],
  [' VIT-AP ', 'vtop.vitap.ac.in'],
  ['Bhopal campus', 'vtop.vitbhopal.ac.in'],
  ['vtopcc.vit.ac.in', 'vtopcc.vit.ac.in'],
  ['http://vtop.vit.ac.in/vtop/content?x=1#top', 'vtop.vit.ac.in'],
])('%j names a campus', (pasted, host) => {
  expect(vtop.locate(pasted)).toEqual({ root: `https://${host}/vtop` });
  expect(vtop.recognises(pasted)).toBe(true);
});

test('an unknown campus name gets the list of known ones', () => {
  expect(() => vtop.locate('mumbai')).toThrow(/vellore, chennai, ap or bhopal/);
});

test("the intermediates are trusted for VTOP's own hosts only", () => {
  expect(vtop.http.extraCertificates('vtopcc.vit.ac.in')).toHaveLength(2);
  expect(vtop.http.extraCertificates('vtopcc.vit.ac.in.example.org')).toEqual([]);
});
