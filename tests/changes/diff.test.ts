import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { HOUR } from '../../src/model/when.ts';
import { night, post, smallCampus, work } from '../support/small-campus.ts';
import { enrolled, lineWith } from '../support/student.ts';

async function begin() {
  const began = await enrolled(startCanvas(smallCampus()));
  const { student, campus, wait } = began;
  const [physics, history] = campus.courses;
  return {
    ...began,
    physics,
    history,
    diff: async (...args) => (await student.run('diff', ...args)).stdout,
    async edit(change) {
      wait(HOUR);
      change();
      await student.sync();
    },
  };
}

test('diff shows each change until the student has looked at everything', async () => {
  const { physics, history, diff, edit } = await begin();
  await edit(() => {
    physics.work[3].dueAt = night(2);
    history.work.push(work(214, 'Map exercise', 201, { dueAt: night(11) }));
  });
  const one = await diff('--course', 'PHY2010');
  expect(one).toContain('Problem set 4');
  expect(one).not.toContain('Map exercise');
  await diff('--since', '1h');
  await diff('--peek');
  expect(await diff()).toMatch(/since the first sync[^]*EARLIER[^]*Map exercise/);
  expect(await diff()).toContain('No changes since you last looked, Mon 1 Feb 13:00.');
  expect(JSON.parse(await diff('--since', 'yesterday', '--json')).changes).toHaveLength(2);
});

test('edits fold into their net effect, and what matters most comes first', async () => {
  const { student, physics, history, diff, edit } = await begin();
  await edit(() => {
    history.announcements.push(post(222, 'Trip', '<p>Bring lunch.</p>', { postedAt: student.now }));
    physics.work[3].dueAt = night(1);
    physics.work[4].dueAt = night(8);
    history.work.push(work(214, 'Map exercise', 201, { dueAt: night(11) }));
  });
  await edit(() => {
    physics.work[3].dueAt = night(3);
    physics.work[4].dueAt = night(6);
    physics.work[1].grade.released = true;
    history.work[1].dueAt = night(10);
    history.work[3].submittedAt = student.now;
    history.work[2].html = '<p>Instructions for Viewing log.</p>';
  });
  const text = await diff();
  expect([...text.matchAll(/^- \w+ “(.+?)”/gm)].map(([, title]) => title).join()).toMatch(
    /^Problem set 4,Essay on 1848,(Map exercise,Reading log|Reading log,Map exercise),Problem set 2,Trip$/,
  );
  expect(lineWith(text, 'Problem set 4')).toContain('due Fri 5 Feb 23:59 → Thu 4 Feb 23:59 (EARLIER)');
  expect(lineWith(text, 'Reading log')).toContain('for Reading” → “Instructions for Viewing”');
  expect(lineWith(text, 'Problem set 2')).toMatch(/posted 13.25\/20.*course total/);
});

test("Markdown and HTML keep a school's words as text, and say what could not be checked", async () => {
  const { student, school, history, diff, edit } = await begin();
  await edit(() =>
    history.announcements.push(
      post(222, '![x](y) <img src=z>', '<p># Not *ours* &lt;b&gt;</p>', { postedAt: student.now }),
    ),
  );
  await edit(() => school.expireSignIn());
  const $ = load(await diff('--format', 'html', '--peek'));
  expect($('img')).toHaveLength(0);
  expect($('body').text()).toMatch(/signed-out[^]*<img src=z>/);
  const markdown = await diff('--format', 'markdown');
  expect(markdown).toContain('- **HIS1100** [!\\[x\\](y) \\<img src=z\\>](<http://127.0.0.1');
  expect(markdown).toContain('\\<b\\>');
  expect(markdown).toContain('signed-out');
  expect(await diff()).toContain('Cannot tell');
});

test('a long history is paged with every change once, and the marker last', async () => {
  const { student, history, edit } = await begin();
  const titles = Array.from({ length: 320 }, (_, index) => `Notice ${index}`);
  await edit(() =>
    history.announcements.push(...titles.map((title, index) => post(1000 + index, title, '<p>Hi</p>'))),
  );
  let [text, cursor] = ['', undefined];
  do {
    const page = await student.ask('list_changes', { cursor });
    text += page;
    cursor = /cursor "(.+)"/.exec(page)?.[1];
    expect(page.includes('Marker:')).toBe(cursor === undefined);
  } while (cursor);
  expect(text.match(/Notice \d+/g).sort()).toEqual(titles.sort());
});

test('a marker repeats nothing and misses nothing', async () => {
  const { student, physics, edit } = await begin();
  await edit(() => (physics.work[3].dueAt = night(2)));
  const [, marker] = /Marker: (\w+)$/.exec(await student.ask('list_changes'));
  await edit(() => (physics.work[4].dueAt = night(7)));
  expect((await student.data('list_changes', { since: marker })).changes).toMatchObject([
    { title: 'Heat quiz' },
  ]);
  expect(await student.ask('list_changes', { kind: 'grades' })).toMatch(
    /No changes to grades since[^]*left out/,
  );
});
