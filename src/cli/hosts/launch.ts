import * as z from 'zod';
import { findHome } from '../../store/home.ts';
import { ownCommand } from '../../sync/schedule/node-path.ts';

/** How a host starts a server, in no host's terms. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** One host's way of writing a launch as an entry. A field that is `undefined` is to be left out. */
export interface Dialect {
  write(launch: Launch): Record<string, unknown>;
  schema: z.ZodType<Launch>;
}

/** A host passes on few of the shell's variables, so any folder but the usual one is named in the entry. */
export function launchFor(home: string): Launch {
  const [command, script] = ownCommand();
  return { command, args: [script, 'serve'], env: home === findHome({}) ? {} : { COURSEPACK_HOME: home } };
}

const envSchema = z.record(z.string(), z.string()).default({});
const unlessEmpty = (env: Launch['env']): Launch['env'] | undefined =>
  Object.keys(env).length > 0 ? env : undefined;

export const plainDialect: Dialect = {
  write: ({ command, args, env }) => ({ command, args, env: unlessEmpty(env) }),
  schema: z.object({ command: z.string(), args: z.array(z.string()).default([]), env: envSchema }),
};

export const typedDialect: Dialect = {
  ...plainDialect,
  write: (launch) => ({ type: 'stdio', ...plainDialect.write(launch) }),
};

export const opencodeDialect: Dialect = {
  write: ({ command, args, env }) => ({
    type: 'local',
    command: [command, ...args],
    environment: unlessEmpty(env),
  }),
  schema: z
    .object({ command: z.tuple([z.string()], z.string()), environment: envSchema })
    .transform(({ command: [command, ...args], environment }) => ({ command, args, env: environment })),
};
