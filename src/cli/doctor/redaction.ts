import { homedir } from 'node:os';
import type { Account } from '../../store/accounts.ts';

/** Folders that the student may have moved. The variable's name stands in for each, and still works in a shell. */
const FOLDER_VARIABLES = ['XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'CODEX_HOME', 'CLAUDE_CONFIG_DIR'];

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Takes out of a message whatever would tell who the student is, or where they study. */
export function redactor(home: string, accounts: Account[]): (text: string) => string {
  const { env } = process;
  const folders: [string | undefined, string][] = [
    [env.COURSEPACK_HOME && home, '"$COURSEPACK_HOME"'],
    ...FOLDER_VARIABLES.map((name): [string | undefined, string] => [env[name], `"$${name}"`]),
    [homedir(), '~'],
  ];
  const names = accounts.flatMap(({ root, school, user_name }): [string | null, string][] => [
    [new URL(root).host, '<school>'],
    [new URL(root).hostname, '<school>'],
    [school, '<school>'],
    [user_name, '<name>'],
  ]);
  const standIns = new Map([...folders, ...names].filter(([secret]) => secret && secret.length > 1));
  const secrets = [...standIns.keys()].map(String).toSorted((a, b) => b.length - a.length);
  const known = new RegExp(`(?<![\\w.-])(?:${secrets.map(escaped).join('|')})(?![\\w-])`, 'g');
  return (text) =>
    text
      .replace(/\b[a-z]+:\/\/\S*[^\s.,)]/gi, '<link>')
      .replace(known, (secret) => standIns.get(secret) ?? '')
      // Any other path, such as one that a timer was given long ago, keeps only its last part.
      .replace(/(?<=^|\s)(?:\/|[A-Z]:\\)[^,`]*[/\\]/g, '…/');
}

/** For a network fault's cause, which may name a host that is no account's own, such as a feed's or a proxy's. */
export function withoutHosts(cause: string): string {
  return cause.replace(/\b[\w-]+(?:\.[\w-]+)+(?::\d+)?/g, (name) =>
    name.startsWith('sync.') ? name : '<host>',
  );
}
