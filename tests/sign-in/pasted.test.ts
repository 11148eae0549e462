import { expect, test } from 'vitest';
import { withoutLapsed } from '../../src/sync/sign-in/lapse.ts';
import { pastedCredential } from '../../src/sync/sign-in/pasted.ts';
import { schoolCookies } from '../../src/sync/sign-in/school-cookies.ts';

const source = { label: 'School', signIn: { token: {}, cookie: { names: ['sid', 'old_sid'] } } };
const BOTH = ['sid=abc', 'route=7'];

test.each(['7~abc', ' 7~abc\r\n', '"7~abc"', '“7~abc”', '\ufeff7~abc\u200b', 'Authorization: Bearer 7~abc'])(
  'the token in %j is found',
  (token) => expect(pastedCredential(source, { token })).toEqual({ token: '7~abc' }),
);

test.each([
  ['abc\n', ['sid=abc', 'old_sid=abc']],
  ["'YWJj=='", ['sid=YWJj==', 'old_sid=YWJj==']],
  ['sid=abc', ['sid=abc']],
  ['sid = "abc";', ['sid=abc']],
  ['other=abc=', ['other=abc=']],
  ['Cookie: sid=abc; route=7', BOTH],
  ['"cookie: sid=abc;route=7"', BOTH],
  ['sid=abc\r\nroute=7', BOTH],
  ['sid=abc route=7', BOTH],
  ['sid\tabc\tschool.example\t/\t✓\nroute\t7\tschool.example', BOTH],
  ['Set-Cookie: sid=abc; path=/; Secure; HttpOnly', ['sid=abc']],
])('the cookies in %j are found', (cookie, cookies) =>
  expect(pastedCredential(source, { cookie })).toEqual({ cookies }),
);

test.each([
  "curl 'https://school.example/' \\\n  -b 'sid=abc; route=7' \\\n  -H 'user-agent: Mozilla/5.0 (X11; Linux)'",
  "curl 'https://school.example/' -H 'User-Agent: Mozilla/5.0 (X11; Linux)' -H 'Cookie: sid=abc; route=7'",
  'curl ^"https://school.example/^" ^\r\n  -b ^"sid=abc; route=7^" ^\r\n  -H ^"User-Agent: Mozilla/5.0 (X11; Linux)^"',
  'GET / HTTP/1.1\nCookie: sid=abc; route=7\nUser-Agent: Mozilla/5.0 (X11; Linux)',
])('a copied request gives its cookies and User-Agent: %j', (cookie) => {
  expect(pastedCredential(source, { cookie })).toEqual({
    cookies: BOTH,
    userAgent: 'Mozilla/5.0 (X11; Linux)',
  });
});

test.each([
  [{ token: ' \n' }, 'No token was given'],
  [{ token: 'hush is my token' }, 'not a token'],
  [{ cookie: 'sid=hush…more' }, 'cut short'],
  [{ cookie: 'sid=' }, 'not a cookie'],
  [{ cookie: "curl 'https://school.example/?hush'" }, 'holds no cookie'],
  [{ cookie: 'hush'.repeat(10_000) }, 'too long'],
])('a bad paste is refused without being repeated (%#)', (pasted, message) => {
  expect(() => pastedCredential(source, pasted)).toThrow(message);
  expect(() => pastedCredential(source, pasted)).not.toThrow('hush');
});

test('a kind of secret that the source does not take is refused with the right flag', () => {
  expect(() => pastedCredential({ label: 'School', signIn: { token: {} } }, { cookie: 'a=b' })).toThrow(
    '--token-stdin',
  );
});

test("single sign-on's cookie is not kept, though the browser would send it to the school", () => {
  const cookie = (name, domain, path = '/') => ({ name, value: '1', domain, path });
  const held = [
    cookie('route', 'learn.uni.example'),
    cookie('sid', '.uni.example'),
    cookie('cf_clearance', '.uni.example'),
    cookie('university_sso', '.uni.example'),
    cookie('idp_session', 'learn.uni.example', '/idp'),
    cookie('sid', 'login.uni.example'),
  ];
  expect(schoolCookies(held, 'https://learn.uni.example', ['sid'])).toEqual([
    'cf_clearance=1; Path=/',
    'route=1; Path=/',
    'sid=1; Path=/',
  ]);
});

test('a sign-in past its age is dropped, and its feed kept', () => {
  const credential = { cookies: ['a=b'], feedUrl: 'https://school.example/feed', signedInAt: 0 };
  const brief = { signIn: { maxAge: 1000 } };
  expect(withoutLapsed(brief, credential, 1000)).toBe(credential);
  expect(withoutLapsed(brief, credential, 1001)).toEqual({ feedUrl: credential.feedUrl });
});
