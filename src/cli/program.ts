import { existsSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { VERSION } from '../model/package-file.ts';
import { UsageError, UserError } from '../model/user-error.ts';
import { findHome, storePath } from '../store/home.ts';
import { EXIT } from './exit-codes.ts';
import { printError, printLines } from './output.ts';

interface CommandFile {
  define(command: Command): void;
}

type Listed = [summary: string, load: () => Promise<CommandFile>];

/** As the help lists them. Only the command that runs is loaded. */
export const COMMAND_GROUPS: Record<string, Record<string, Listed>> = {
  'Getting started': {
    setup: ['Add your school and connect an assistant', () => import('./commands/setup.ts')],
    demo: ['Try it on simulated schools', () => import('./commands/demo.ts')],
    doctor: ['Find what is wrong, and how to fix it', () => import('./commands/doctor.ts')],
  },
  'Your courses': {
    today: ['Your day: classes, work, news', () => import('./commands/today.ts')],
    due: ['What is due or overdue', () => import('./commands/due.ts')],
    grades: ['Marks and totals', () => import('./commands/grades.ts')],
    search: ['Search everything, files included', () => import('./commands/search.ts')],
    read: ['Show one item in full', () => import('./commands/read.ts')],
    diff: ['What changed', () => import('./commands/diff.ts')],
    done: ['Tick off work yourself', () => import('./commands/done.ts')],
    hide: ['Keep an item out of your lists', () => import('./commands/hide.ts')],
  },
  Files: {
    import: ['Add your own notes', () => import('./commands/import.ts')],
    report: ['Save an overview as a web page', () => import('./commands/report.ts')],
    export: ['Save course files or a calendar', () => import('./commands/export.ts')],
    prune: ['Free disk space', () => import('./commands/prune.ts')],
  },
  'Keeping up to date': {
    sync: ['Copy what is new from your schools', () => import('./commands/sync.ts')],
    status: ['How fresh and complete the copy is', () => import('./commands/status.ts')],
    schedule: ["Sync on this computer's timer", () => import('./commands/schedule.ts')],
    daemon: ['Keep syncing until stopped', () => import('./commands/daemon.ts')],
  },
  'Accounts and settings': {
    add: ['Add a school or calendar feed', () => import('./commands/add.ts')],
    login: ['Sign in again, and sync', () => import('./commands/login.ts')],
    logout: ['Forget a sign-in', () => import('./commands/logout.ts')],
    accounts: ['List your accounts', () => import('./commands/accounts.ts')],
    remove: ['Remove an account', () => import('./commands/remove.ts')],
    config: ['Show or change settings', () => import('./commands/config.ts')],
  },
  Assistants: {
    connect: ['Connect an AI assistant', () => import('./commands/connect.ts')],
    serve: ['Run the MCP server', () => import('./commands/serve.ts')],
    call: ['Call one MCP tool', () => import('./commands/call.ts')],
  },
};

const ABOUT =
  'Coursepack keeps your courses on your own computer, for you or your AI assistant to ask about.';

const WELCOME = [
  'Coursepack has no courses yet.',
  '',
  '  coursepack setup    add your school',
  '  coursepack demo     try it first',
  '  coursepack --help   see all commands',
];

export async function runProgram(args: string[]): Promise<void> {
  // A reader such as `head` may leave before we have finished.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? 0 : EXIT.failed),
  );
  if (args.length === 0 && !existsSync(storePath(findHome()))) {
    printLines(WELCOME);
    return;
  }
  const words = args.length === 0 ? ['today'] : args;
  try {
    const program = await programFor(words.find((word) => word !== 'help' && word !== '--'));
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    process.exitCode = await report(error);
  }
}

async function programFor(wanted?: string): Promise<Command> {
  const program = new Command('coursepack')
    .description(ABOUT)
    .version(VERSION)
    .enablePositionalOptions()
    .configureHelp({ minWidthToWrap: 20 })
    .showHelpAfterError('Add --help to see how to use it.')
    .exitOverride();
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(`${heading}:`);
    for (const [name, [summary, load]] of Object.entries(commands)) {
      const command = program.command(name).summary(summary);
      if (name === wanted) (await load()).define(command);
    }
  }
  return program
    .commandsGroup('Help:')
    .helpCommand('help', "Show a command's options and examples")
    .addHelpText('after', '\nExample:\n  coursepack help due');
}

async function report(thrown: unknown): Promise<number> {
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : EXIT.usage;
  const { explainStoreFault } = await import('../store/open.ts');
  const error = explainStoreFault(thrown, findHome());
  if (error instanceof UserError) {
    printError(error.message);
  } else {
    console.error(error);
    printError('\nCoursepack did not expect that. `coursepack doctor` may find the cause.');
  }
  return error instanceof UsageError ? EXIT.usage : EXIT.failed;
}
