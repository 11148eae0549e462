import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { nested } from '../../src/demo/moodle/arguments.ts';
import { json, listen } from '../../src/demo/loopback.ts';
import { samplePath, sampleText } from '../support/samples.ts';

const HOST = /https:(\\*\/)\1moodle\.example\.edu/g;
export const INDEX = JSON.parse(sampleText('moodle/index.json'));

/** The arguments that choose among the recordings of one function. The others hold times and lists. */
const SELECTORS = ['courseid', 'assignid', 'quizid', 'forumid', 'discussionid', 'eventid', 'convid'];

const argumentsOf = (form) =>
  Object.fromEntries(Object.entries(form).filter(([name]) => !/^(moodle)?ws/.test(name)));

function namesIn(args, prefix = '') {
  return Object.entries(args).flatMap(([key, value]) => {
    const name = `${prefix}/${key.replace(/^\d+$/, 'n')}`;
    return typeof value === 'object' ? namesIn(value, name) : [name];
  });
}

const shapeOf = (args) => [...new Set(namesIn(args))].sort().join();

const recordedArguments = ({ request }) => argumentsOf(nested(new URLSearchParams(request.form)));

/**
 * Serves the recordings as a school. `folders` are searched in order, `override` may name another recording
 * for a function or a path, and `unrecorded` lists the calls whose arguments no recording shows to work.
 */
export async function startReplay() {
  const replay = { folders: ['base', 'files', 'auth'], override: () => undefined, calls: [], unrecorded: [] };
  const named = (name) => INDEX.find((entry) => entry.name === name);
  const first = (matches) =>
    replay.folders.flatMap((folder) =>
      INDEX.filter((entry) => entry.name.startsWith(`${folder}/`) && matches(entry)),
    )[0];

  function reply({ status, headers, body }) {
    const bytes = body ? readFileSync(samplePath(`moodle/${body}`)) : '';
    const isText = /\.(json|html|ics)$/.test(body);
    // Node cannot send raw UTF-8 in a header, and no recorded address may lead off this computer.
    const sent = Object.entries(headers).map(([name, value]) => [
      name,
      value.replace(HOST, server.origin).replace(/[^ -~]/g, '_'),
    ]);
    return {
      status,
      headers: Object.fromEntries(sent),
      body: isText ? bytes.toString().replace(HOST, server.origin) : bytes,
    };
  }

  function call(name, args) {
    replay.calls.push({ name, args });
    const isOfFunction = (entry) => entry.request.form?.wsfunction === name;
    const worked = INDEX.filter((entry) => isOfFunction(entry) && !entry.name.startsWith('errors/'));
    if (!worked.some((entry) => shapeOf(recordedArguments(entry)) === shapeOf(args)))
      replay.unrecorded.push({ name, args });
    const entry =
      named(replay.override(name, args)) ??
      first(
        (each) =>
          isOfFunction(each) && SELECTORS.every((key) => each.request.form[key] === args[key]?.toString()),
      );
    // The ended course's own calls were not recorded.
    return reply(
      entry ?? named(args.courseid ? 'errors/not-enrolled-contents.json' : 'errors/missing-record.json'),
    );
  }

  function batch(requests) {
    const responses = [];
    for (const request of Object.values(requests)) {
      const answer = call(request.function, JSON.parse(request.arguments));
      if (answer.status !== 200) return answer;
      const error = answer.body.includes('"errorcode"');
      responses.push(error ? { error, exception: answer.body } : { error, data: answer.body });
      if (error) break;
    }
    return json({ responses });
  }

  const server = await listen(({ url, body }) => {
    const form = nested(new URLSearchParams(body));
    if (form.wsfunction)
      return form.requests ? batch(form.requests) : call(form.wsfunction, argumentsOf(form));
    // Only the first chapter was recorded, and a file's old address serves its new bytes.
    const path = url.pathname.replace(/chapter\/\d+/, 'chapter/1').replace(/content\/\d+/, 'content/0');
    const entry = named(replay.override(path)) ?? first(({ request }) => request.path.split('?')[0] === path);
    return reply(entry ?? named('errors/file-missing.json'));
  });
  onTestFinished(() => server.close());
  return Object.assign(replay, {
    source: 'moodle',
    url: `${server.origin}/my/`,
    server,
    signIn: () => ({ token: 'a'.repeat(32) }),
  });
}
