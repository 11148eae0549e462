import { cancel, intro, outro } from '@clack/prompts';
import type { Command } from 'commander';
import { UsageError } from '../../model/user-error.ts';
import { besideGuide, Cancelled, terminalPrompts } from '../dialogue.ts';
import { EXIT } from '../exit-codes.ts';
import { described } from '../help.ts';
import { connectAssistants } from '../setup/assistants.ts';
import { say } from '../setup/questions.ts';
import { settleSchools } from '../setup/schools.ts';
import { offerTimer } from '../setup/timer.ts';

const WITHOUT_TERMINAL = `Setup asks questions, so it needs a terminal. In a script, use:
  coursepack add <source> <url> --token-stdin
  coursepack sync
  coursepack connect <assistant> --write
  coursepack schedule install`;

/** The guide line has ended by then, so nothing else indents these. */
const lastWords = (text: string): string => besideGuide(text).replaceAll('\n', '\n   ');

export function define(command: Command): void {
  described(
    command,
    'Add your school, sign in, sync, and connect your AI assistant. It is safe to stop and to run again',
    'setup',
    'setup https://canvas.example.edu',
  )
    .argument('[link]', "any link from your school's course site")
    .action(setup);
}

async function setup(link?: string): Promise<void> {
  const prompts = terminalPrompts();
  if (!prompts) throw new UsageError(WITHOUT_TERMINAL);
  intro('Coursepack setup');
  say('Coursepack copies your courses to this computer. It only reads, and never stores your password.');
  try {
    await settleSchools(prompts, link);
    const isConnected = await connectAssistants();
    await offerTimer(prompts);
    const ask = isConnected ? 'Ask your assistant "What is due this week?", or run' : 'Run';
    outro(lastWords(`Setup is finished. ${ask} \`coursepack\` to see your day.`));
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    cancel(lastWords('Stopped. Run `coursepack setup` to carry on from here.'));
    process.exitCode = EXIT.failed;
  }
}
