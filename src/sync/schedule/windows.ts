import { UserError } from '../../model/user-error.ts';
import { runExternal, succeeds } from './external.ts';
import { filled, type Scheduler, twoDigits, xmlText } from './scheduler.ts';

export const windows: Scheduler = {
  folder: (home) => home,
  fileNames: (name) => [`${name}.xml`],

  units: ({ command, everyMinutes, minute, jitterMinutes, limitMinutes }) => [
    filled('windows/coursepack.xml', {
      command: xmlText(command.map(quotedWord).join(' ')),
      minute: twoDigits(minute),
      everyMinutes,
      jitterMinutes,
      limitMinutes,
    }),
  ],

  encode: (unit) => Buffer.from(`\ufeff${unit}`, 'utf16le'),
  start: (name, path) => runExternal(['schtasks', '/Create', '/F', '/TN', name, '/XML', path]),

  async stop(name) {
    await succeeds(['schtasks', '/Delete', '/F', '/TN', name]);
  },

  isStarted: (name) => succeeds(['schtasks', '/Query', '/TN', name]),
};

function quotedWord(word: string): string {
  const variable = word
    .split('%')
    .slice(1, -1)
    .find((name) => process.env[name] !== undefined);
  if (variable) {
    throw new UserError(
      `Task Scheduler would take %${variable}% in ${word} for a variable. Rename that folder, or use \`coursepack daemon\`.`,
    );
  }
  // Backslashes are literal, except before a quotation mark.
  return `"${word.replace(/(\\*)("|$)/g, (_, slashes: string, mark: string) => slashes + slashes + (mark && '\\"'))}"`;
}
