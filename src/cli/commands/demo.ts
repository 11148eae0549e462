import { rmSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { demoCampus, type DemoOptions, moveOn } from '../../demo/content/index.ts';
import type { SimulatedSchool } from '../../demo/school.ts';
import { DEMO_SCHOOLS } from '../../demo/schools.ts';
import { toolNamed } from '../../mcp/catalogue.ts';
import { Desk } from '../../mcp/desk.ts';
import { systemClock } from '../../model/clock.ts';
import { DAY, type Instant } from '../../model/when.ts';
import { activeAccounts } from '../../store/accounts.ts';
import { findHome, makePrivateFolder, settingsPath, writePrivateFile } from '../../store/home.ts';
import { addPastedAccount } from '../../sync/enrolment.ts';
import { ownCommand } from '../../sync/schedule/node-path.ts';
import { inWorkspace } from '../../sync/workspace.ts';
import { described } from '../help.ts';
import { hostNamed, HOSTS, isInstalled } from '../hosts/catalogue.ts';
import { demoServer } from '../hosts/connection.ts';
import type { Server } from '../hosts/entry.ts';
import { isOnPath, shellWord } from '../hosts/shell.ts';
import { fitted, printLines, styled } from '../output.ts';
import { watchedSync } from '../watched-sync.ts';

/** The simulated schools need no pacing. */
const SETTINGS = { sync: { perSecond: 10_000 } };

const TOUR = [
  { command: 'due --days 7', tool: 'list_deadlines', input: { days: 7 } },
  { command: 'grades --course physics', tool: 'get_grades', input: { course: 'physics' } },
];

export function define(command: Command): void {
  described(command, 'Try everything on simulated schools, in a store of its own', 'demo')
    .addOption(
      new Option('--size <size>', 'a few courses at four schools, or a generated term or degree at one')
        .choices(['demo', 'term', 'degree'])
        .default('demo'),
    )
    .action(({ size }: Pick<DemoOptions, 'size'>) => runDemo(demoServer(findHome()), size));
}

async function runDemo({ home }: Server, size: DemoOptions['size']): Promise<void> {
  // The demo's made-up sign-ins have no place in a real keychain.
  process.env.COURSEPACK_KEYCHAIN = 'off';
  rmSync(home, { recursive: true, force: true });
  makePrivateFolder(home);
  writePrivateFile(settingsPath(home), JSON.stringify(SETTINGS));

  // The story starts yesterday, so that the store it leaves is fresh today.
  const today = systemClock();
  const yesterday = today - DAY;
  const plans = size === 'demo' ? DEMO_SCHOOLS : DEMO_SCHOOLS.slice(0, 1);
  const schools = await Promise.all(
    plans.map(({ name, start }) => start(demoCampus({ now: yesterday, size, school: name }))),
  );
  try {
    narrate(
      `Yesterday: a first sync of ${schools.map(({ campus, source }) => `${campus.school} (${source})`).join(', ')}.`,
    );
    await signInAndSync(home, yesterday, schools);
    await tour(home, yesterday, size === 'demo' ? TOUR : TOUR.slice(0, 1));

    narrate('Overnight the teachers were busy. Today, another sync:');
    for (const { campus } of schools) moveOn(campus);
    process.exitCode = await signInAndSync(home, today, schools);
  } finally {
    await Promise.all(schools.map((school) => school.close()));
  }
  narrate('The simulated schools are now switched off. Their copy still answers.');
  printNextSteps(home);
}

function signInAndSync(home: string, now: Instant, schools: SimulatedSchool[]): Promise<number> {
  return inWorkspace({ home, now, create: true }, async (workspace) => {
    for (const school of schools) {
      const source = await workspace.loadSource(school.source);
      await addPastedAccount(workspace, source, { url: school.url, pasted: () => school.signIn() });
    }
    return watchedSync(workspace, { accounts: await activeAccounts(workspace.db) });
  });
}

async function tour(home: string, now: Instant, stops: typeof TOUR): Promise<void> {
  const desk = new Desk(home, () => now);
  for (const { command, tool, input } of stops) {
    const { head, lines } = await desk.ask(toolNamed(tool), input);
    narrate(`$ coursepack ${command}`);
    printLines([...head, ...lines]);
  }
  await desk.close();
}

function narrate(text: string): void {
  console.log(`\n${styled(['bold', 'cyan'], fitted(text))}`);
}

/** Commands are never wrapped, so that they can be copied. */
function printNextSteps(home: string): void {
  const host = HOSTS.find(isInstalled) ?? hostNamed('claude-desktop');
  const coursepack = isOnPath('coursepack') ? 'coursepack' : `node ${shellWord(ownCommand()[1])}`;
  const inDemo = `COURSEPACK_HOME=${shellWord(home)}`;
  const today =
    process.platform === 'win32'
      ? `$env:${inDemo}; ${coursepack} today; Remove-Item Env:COURSEPACK_HOME`
      : `${inDemo} ${coursepack} today`;
  const steps = {
    'Ask it yourself': today,
    [`Let ${host.label} ask it`]: `${coursepack} connect ${host.name} --demo --write`,
    'Add your own school': `${coursepack} setup`,
  };
  for (const [purpose, line] of Object.entries(steps)) console.log(`\n${fitted(purpose)}:\n  ${line}`);
}
