import { expect, onTestFinished, test } from 'vitest';
import { startVtop } from '../../../src/demo/vtop/index.ts';
import { fillIn, giveBrowser, hasBrowser } from '../../sign-in/browser.ts';
import { smallCampus } from '../../support/small-campus.ts';
import { newStudent } from '../../support/student.ts';

test.skipIf(!hasBrowser)(
  'a real browser signs in, and its watcher spoils no CAPTCHA',
  { timeout: 240_000 },
  async () => {
    const school = await startVtop(smallCampus());
    onTestFinished(() => school.close());
    const student = await newStudent();
    const { username, password } = school.gate;

    const { code } = await giveBrowser(student).run(
      ['add', 'vtop', school.url, '--browser'],
      async (page) => {
        await page.click('#stdForm button', { timeout: 90_000 });
        const image = await page.getAttribute('#captchaBlock img', 'src', { timeout: 90_000 });
        // The simulated image holds its answer as a JPEG comment.
        const captchaStr = Buffer.from(image.split(',')[1], 'base64').subarray(6, -2).toString();
        await fillIn(page, { username, password, captchaStr });
      },
    );
    expect([code, school.gate.loginAttempts]).toEqual([0, 1]);
    expect((await student.sync({ depth: 'quick' })).outcome).toBe('complete');
  },
);
