import { describe, expect, it, onTestFinished } from 'vitest';
import { html, json, listen } from '../../../src/demo/loopback.ts';
import { startCanvas } from '../../../src/demo/canvas/index.ts';
import { settingsSchema } from '../../../src/model/settings.ts';
import { createProbe } from '../../../src/sync/http/client.ts';
import { canvas } from '../../../src/sync/sources/canvas/index.ts';
import { richText } from '../../../src/sync/sources/canvas/rich-text.ts';
import { smallCampus } from '../../support/small-campus.ts';

const probe = createProbe(canvas.http, settingsSchema.parse({ sync: { retryDelayMs: 0 } }));

async function serve(handler) {
  const server = await listen(handler);
  onTestFinished(() => server.close());
  return server;
}

describe('the Canvas allowlist', () => {
  it.each([
    '/api/v1/conversations/5',
    '/api/v1/conversations/5?auto_mark_as_read=true',
    '/api/v1/conversations/5?auto_mark_as_read=false&auto_mark_as_read=true',
    '/api/v1/courses/1/students/submissions?include[]=read_state',
    '/api/v1/courses/1/students/submissions?student_ids[]=all',
    '/api/v1/courses/1/assignment_groups?include[]=read_status',
    '/api/v1/courses/1/assignment_groups?override_assignment_dates=false',
    '/api/v1/courses/1/assignments/2',
    '/api/v1/courses/1/assignments/2/submissions/self',
    '/api/v1/courses/1/pages?include[]=body',
    '/api/v1/courses/1/files/2?view=1',
    '/api/v1/courses/1/module_item_redirect/3',
    '/api/v1/courses/1/quizzes/2/questions',
    '/api/v1/courses/1/external_tools/sessionless_launch',
    '/api/v1/courses?constructor=1',
    '/courses/1/assignments/2',
    '/courses/1/files/2',
    '/courses/1/quizzes/2/take',
  ])('never lets %s reach the school', async (url) => {
    const server = await serve(() => json({}));
    await expect(probe(server.origin).request({ url })).rejects.toMatchObject({ code: 'internal' });
    expect(server.requests).toEqual([]);
  });

  it('never lets a write reach the school', async () => {
    const server = await serve(() => json({}));
    const write = probe(server.origin).request({ url: '/api/v1/conversations', form: { body: 'Hello' } });
    await expect(write).rejects.toMatchObject({ code: 'internal' });
    expect(server.requests).toEqual([]);
  });
});

describe('a pasted Canvas link', () => {
  it.each([
    'canvas.example.edu',
    ' "https://canvas.example.edu/courses/7~42/assignments/9?module_item_id=3#top" ',
    'http://canvas.example.edu/api/v1/',
    'webcal://canvas.example.edu/feeds/calendars/user_abc.ics',
  ])('leads to the same school: %s', (pasted) => {
    expect(canvas.locate(pasted, probe)).toEqual({ root: 'https://canvas.example.edu' });
  });

  it('is known by its shape, with no request', async () => {
    const noProbe = () => expect.unreachable();
    expect(await canvas.recognises('uni.instructure.com', noProbe)).toBe(true);
    expect(await canvas.recognises('https://learn.example.edu/courses/4/modules', noProbe)).toBe(true);
  });

  it('is otherwise known by how the school turns a stranger away', async () => {
    const school = await startCanvas(smallCampus());
    onTestFinished(() => school.close());
    const others = await Promise.all([serve(() => html('<p>Hello</p>')), serve(() => json({}, 401))]);
    expect(await canvas.recognises(school.url, probe)).toBe(true);
    for (const { origin } of others) expect(await canvas.recognises(origin, probe)).toBe(false);
  });
});

describe("Canvas's rich text", () => {
  const root = 'https://canvas.example.edu';

  it('reads the same by token and by cookie', () => {
    const link = (query) => `<p><a href="${root}/courses/3/files/7~42/download?${query}">Notes</a></p>`;
    const byToken = `<link rel="stylesheet" href="/t.css">${link('verifier=SECRET&amp;wrap=1')}<script src="/t.js"></script>`;
    const texts = [byToken, link('location=SECRET'), link('wrap=1')].map((each) => richText(each, root));
    expect(texts.map(({ markdown }) => markdown)).toEqual(
      Array(3).fill(`[Notes](${root}/courses/3/files/7~42)`),
    );
    expect(texts[0].files).toMatchObject([{ id: '70000000000042', owner: '/courses/3' }]);
  });

  it.each([
    `<p>Get it at ${root}/files/1/download?download_frd=1&amp;verifier=SECRET today</p>`,
    `<a href="/files/1/download?verifier=SECRET">${root}/files/1/download?verifier=SECRET</a>`,
    '<img alt="Chart" src="/images/thumbnails/12/SECRET">',
    '<img alt="Chart" src="/assessment_questions/4/files/12/SECRET">',
    '<iframe title="Clip" src="/media_attachments_iframe/12?type=video&verifier=SECRET"></iframe>',
    `<p>Subscribe to ${root}/feeds/calendars/course_SECRET.ics</p>`,
  ])('keeps no secret of %s', (source) => {
    const { markdown, files } = richText(source, root);
    expect([markdown, ...files.map(({ text }) => text)].join()).not.toContain('SECRET');
  });

  it("takes no other host's file for one of the school's", () => {
    const { markdown, files } = richText('<a href="https://example.org/files/12/paper.pdf">Paper</a>', root);
    expect(markdown).toBe('[Paper](https://example.org/files/12/paper.pdf)');
    expect(files).toEqual([]);
  });
});
