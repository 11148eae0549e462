import { Command, CommanderError } from 'commander';
import { VERSION } from '../model/package-file.ts';
import { UsageError, UserError } from '../model/user-error.ts';
import { findHome } from '../store/home.ts';
import { explainStoreFault } from '../store/open.ts';
import { EXIT } from './exit-codes.ts';

interface CommandFile {
  define(command: Command): void;
}

/** In the order of the help. Only the command that runs is loaded. */
const COMMANDS: Record<string, () => Promise<CommandFile>> = {
  demo: () => import('./commands/demo.ts'),
  due: () => import('./commands/due.ts'),
  grades: () => import('./commands/grades.ts'),
  search: () => import('./commands/search.ts'),
  read: () => import('./commands/read.ts'),
  diff: () => import('./commands/diff.ts'),
  status: () => import('./commands/status.ts'),
  sync: () => import('./commands/sync.ts'),
  add: () => import('./commands/add.ts'),
  login: () => import('./commands/login.ts'),
  logout: () => import('./commands/logout.ts'),
  accounts: () => import('./commands/accounts.ts'),
  remove: () => import('./commands/remove.ts'),
  serve: () => import('./commands/serve.ts'),
  call: () => import('./commands/call.ts'),
};

export async function runProgram(args: string[]): Promise<void> {
  // A reader such as `head` may leave before we have finished.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? 0 : EXIT.failed),
  );
  try {
    const program = await programFor(args[0]);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = report(explainStoreFault(error, findHome()));
  }
}

async function programFor(name = ''): Promise<Command> {
  const program = new Command('coursepack')
    .description('Keeps your courses on your own computer, for you or your AI assistant to ask about.')
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see how to use it.')
    .exitOverride();
  for (const [each, load] of Object.entries(COMMANDS)) {
    if (each === name || !Object.hasOwn(COMMANDS, name)) (await load()).define(program.command(each));
  }
  return program;
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  console.error(error instanceof UserError ? error.message : error);
  return error instanceof UsageError ? EXIT.usage : EXIT.failed;
}
