import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { TOOLS } from '../../src/mcp/catalogue.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled, newStudent, refOf } from '../support/student.ts';

const INVALID_PARAMS = -32602;
const names = TOOLS.map(({ name }) => name);
const toolsIn = (text) => text.match(/\b[a-z]+_[a-z]+\b/g);

async function completions(client, value) {
  const ref = { type: 'ref/prompt', name: 'exam_tutor' };
  return (await client.complete({ ref, argument: { name: 'course', value } })).completion.values;
}

test('prompts carry their arguments, and name only tools that exist', async () => {
  const { client } = await newStudent();
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(['weekly_plan', 'exam_tutor', 'catch_up']);
  for (const { name } of prompts) {
    const { messages } = await client.getPrompt({
      name,
      arguments: { course: 'PHY2010', since: '', hours: ' ' },
    });
    const { text } = messages[0].content;
    expect(text).toContain('“PHY2010”');
    expect(text).not.toMatch(/“”|undefined/);
    expect(names).toEqual(expect.arrayContaining(toolsIn(text)));
  }
});

test('a missing course, prompt or resource is the fault of the request', async () => {
  const { client } = await newStudent();
  await expect(client.getPrompt({ name: 'exam_tutor' })).rejects.toThrow('exam_tutor needs a course');
  await expect(client.getPrompt({ name: 'x' })).rejects.toMatchObject({ code: INVALID_PARAMS });
  await expect(client.readResource({ uri: 'coursepack://x' })).rejects.toMatchObject({
    code: INVALID_PARAMS,
  });
});

test('the guide places every tool, and needs no store; nor does completion fail without one', async () => {
  const { client } = await newStudent();
  const [{ uri }] = (await client.listResources()).resources;
  const [{ text }] = (await client.readResource({ uri })).contents;
  expect(names.filter((name) => !text.includes(name))).toEqual([]);
  expect(names).toEqual(expect.arrayContaining(toolsIn(text)));
  expect(await completions(client, '')).toEqual([]);
});

test('a course completes from any part of its code or name, to words that tools accept', async () => {
  const { student } = await enrolled(startCanvas(smallCampus()));
  expect(await completions(student.client, '')).toHaveLength(2);
  expect(await completions(student.client, 'phy 20')).toEqual(['PHY2010 Thermal Physics']);
  const [course] = await completions(student.client, 'history');
  expect(await student.ask('list_deadlines', { course })).toContain('Essay on 1848');
});

test('an item is a resource, headed by its freshness', async () => {
  const { student } = await enrolled(startCanvas(smallCampus()));
  const [{ uriTemplate }] = (await student.client.listResourceTemplates()).resourceTemplates;
  const uri = uriTemplate.replace('{ref}', refOf(await student.ask('list_announcements'), 'Lab safety'));
  const [{ text }] = (await student.client.readResource({ uri })).contents;
  expect(text).toMatch(/^Complete.*goggles/s);
});
