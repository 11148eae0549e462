import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { changesPage } from '../../src/cli/html/changes.ts';
import { html } from '../../src/cli/html/markup.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { DAY, HOUR } from '../../src/model/when.ts';
import { installedBrowser } from '../../src/sync/sign-in/chromium.ts';
import { night, post, smallCampus } from '../support/small-campus.ts';
import { enrolled, newStudent } from '../support/student.ts';

const MARKUP = `"'><img src=x><script>document.title='ran'</script></style>&amp;`;

async function markedUpStudent() {
  const campus = smallCampus();
  const [physics, history] = campus.courses;
  physics.name += MARKUP;
  physics.code = '<b>"PHY</b>';
  physics.work[3].title += MARKUP;
  history.name = 'W'.repeat(150);
  history.announcements.push(post(222, MARKUP, '<p>The midterm is on February 8 &lt;img src=x&gt;.</p>'));
  const enrolment = await enrolled(startCanvas(campus));
  physics.work[3].dueAt = night(2);
  enrolment.wait(HOUR);
  await enrolment.student.sync();
  return enrolment;
}

test('a value is escaped wherever it stands, and only markup nests', () => {
  expect(String(html`<p title="${'"><'}">${['<i>', html`<b>${0}</b>`, false, undefined]}</p>`)).toBe(
    '<p title="&#34;&#62;&#60;">&#60;i&#62;<b>0</b></p>',
  );
});

test('the report is private, replaces an earlier report, and no other file', async () => {
  const { student } = await enrolled(startCanvas(smallCampus()));
  const path = join(student.home, 'report.html');
  expect((await student.run('report', '--no-open')).stdout).toContain(`Wrote ${path}`);
  expect((await student.run('report', '--output', path)).code).toBe(0);
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);

  const essay = join(student.home, 'essay.html');
  writeFileSync(essay, 'My essay');
  expect((await student.run('report', '--output', essay)).stderr).toContain('left alone');
  expect(readFileSync(essay, 'utf8')).toBe('My essay');
});

test('with no store there is advice, and no page', async () => {
  const student = await newStudent();
  expect((await student.run('report', '--no-open')).stderr).toContain('coursepack setup');
  expect(existsSync(join(student.home, 'report.html'))).toBe(false);
});

describe.skipIf(!installedBrowser())('in a real browser', () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: installedBrowser(),
      args: ['--disable-background-networking', '--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND'],
    });
  });
  afterAll(() => browser.close());

  /** `noise` gathers every request but the page's own, and every complaint of the policy. */
  async function opened(student) {
    const url = pathToFileURL(join(student.home, 'report.html')).href;
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const noise = [];
    page.on('request', (request) => request.url() === url || noise.push(request.url()));
    page.on('console', (message) => noise.push(message.text()));
    await page.goto(url);
    return { page, noise };
  }

  const styleOf = (page, selector, name) =>
    page.$eval(
      selector,
      (element, name) => element.ownerDocument.defaultView.getComputedStyle(element)[name],
      name,
    );

  test('markup from a school stays text, on a page that fits a phone, both themes, paper and a keyboard', async () => {
    const { student } = await markedUpStudent();
    await student.run('report', '--no-open');
    const { page, noise } = await opened(student);
    expect(await page.title()).toBe('Monday 1 February · Coursepack');
    expect(await page.locator('img, script, [style]').count()).toBe(0);
    expect(await page.innerText('#grades')).toContain(`Thermal Physics${MARKUP}`);
    expect(await page.innerText('#changes')).toContain('Fri 5 Feb 23:59 → Wed 3 Feb 23:59');
    expect(await page.innerText('#deadlines')).toMatch(
      /Problem set 3 Overdue.*Midterm Unconfirmed.*Midterm Exam/s,
    );

    for (let stop = 0; stop <= (await page.locator('nav a').count()); stop++)
      await page.keyboard.press('Tab');
    expect(await page.getAttribute(':focus', 'aria-label')).toContain(`Problem set 4${MARKUP}, 10% of grade`);
    await page.keyboard.press('Enter');
    expect(await page.innerText(':target')).toContain(`Problem set 4${MARKUP}`);

    const light = await styleOf(page, 'body', 'color');
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await styleOf(page, 'body', 'color')).not.toBe(light);
    await page.setViewportSize({ width: 320, height: 640 });
    expect(await page.$eval('html', (root) => root.scrollWidth)).toBeLessThanOrEqual(320);
    await page.emulateMedia({ media: 'print' });
    expect(await styleOf(page, 'body', 'color')).toBe(light);
    expect(noise).toEqual([]);

    await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow(
      /Content Security/,
    );
  });

  test('old data is flagged at the top and in the grid, and an empty list is not called empty', async () => {
    const { student, wait } = await enrolled(startCanvas(smallCampus()));
    wait(20 * DAY);
    await student.run('report', '--no-open');
    const { page } = await opened(student);
    expect(await page.innerText('.gaps')).toMatch(/\[stale\].*coursepack sync/);
    expect(await page.innerText('#freshness')).toContain('stale, 20 days');
    expect(await page.innerText('#deadlines')).toContain('Cannot tell');
  });

  test('the page of changes is as safe, and links only to the web', async () => {
    const { student } = await markedUpStudent();
    const { changes, coverage } = await student.data('list_changes');
    changes.push({ ...changes[0], url: 'javascript:void 0' });
    const view = { now: student.now, zone: 'America/New_York' };
    writeFileSync(
      join(student.home, 'report.html'),
      changesPage({ changes, coverage, period: 'since noon' }, view),
    );
    const { page, noise } = await opened(student);
    expect(await page.innerText('#changes')).toContain(`Problem set 4${MARKUP}`);
    expect(await page.locator('img, script, a:not([href^="http"])').count()).toBe(0);
    expect(noise).toEqual([]);
  });
});
