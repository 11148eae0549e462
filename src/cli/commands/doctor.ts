import { release } from 'node:os';
import type { Command } from 'commander';
import { count } from '../../mcp/text/words.ts';
import { VERSION } from '../../model/package-file.ts';
import { type Account, activeAccounts } from '../../store/accounts.ts';
import { findHome } from '../../store/home.ts';
import type { Workspace } from '../../sync/run.ts';
import { problemOf } from '../../sync/source-error.ts';
import { checkAssistants } from '../doctor/assistants.ts';
import { checkBrowser, checkLibreOffice, checkNode, checkSqlite } from '../doctor/computer.ts';
import { checkFolder, checkSettings, checkStore } from '../doctor/data.ts';
import { about, type Finding } from '../doctor/finding.ts';
import { redactor } from '../doctor/redaction.ts';
import { checkAccount, checkTimer } from '../doctor/syncing.ts';
import { EXIT } from '../exit-codes.ts';
import { described } from '../help.ts';
import { fitted, printJson, printLines, styled } from '../output.ts';
import { inOwnWorkspace } from '../workspace.ts';

const COLOURS = { ok: 'green', note: 'yellow', fault: 'red' } as const;
const MARGIN = 7;

export function define(command: Command): void {
  described(
    command,
    'Check Node, the store, sign-ins, the timer and assistants, and say how to fix each fault. The output is safe to share',
    'doctor',
  )
    .option('--offline', 'do not contact your schools; go by the last sync')
    .option('--json', 'print JSON')
    .action(async ({ offline = false, json }: { offline?: boolean; json?: true }) => {
      const system = `${process.platform} ${/^[\d.]+/.exec(release())?.[0] ?? ''} ${process.arch}`;
      if (!json) printLines([`Coursepack ${VERSION} on ${system}`, '']);
      const findings = await examine(findHome(), offline, json ? undefined : printFinding);
      const faults = findings.filter(({ level }) => level === 'fault').length;
      if (json) printJson({ version: VERSION, system, findings });
      else
        printLines([
          '',
          `${faults > 0 ? count(faults, 'fault') : 'No faults'}. This report names no person, school or secret.`,
        ]);
      if (faults > 0) process.exitCode = EXIT.failed;
    });
}

/** A check is left out, and said to be, where one that it rests on has failed. */
async function examine(
  home: string,
  offline: boolean,
  show?: (finding: Finding) => void,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  let accounts: Account[] = [];
  /** Tells whether it passed. A check that throws is a fault, and its message is not trusted to be safe. */
  async function run(check: () => Finding | Finding[] | Promise<Finding | Finding[]>): Promise<boolean> {
    const found = [await Promise.resolve().then(check).catch(brokenCheck)].flat();
    const redacted = redactor(home, accounts);
    for (const each of found) {
      const finding = { ...each, text: redacted(each.text) };
      if (finding.fix) finding.fix = redacted(finding.fix);
      findings.push(finding);
      show?.(finding);
    }
    return found.every(({ level }) => level !== 'fault');
  }
  async function checkSyncing(workspace: Workspace): Promise<Finding[]> {
    accounts = await activeAccounts(workspace.db);
    if (accounts.length === 0) return [about('Accounts').fault('There is none.', 'run `coursepack setup`')];
    for (const account of accounts) await run(() => checkAccount(workspace, account, offline));
    return checkTimer(workspace);
  }

  await run(checkNode);
  const hasSqlite = await run(checkSqlite);
  await run(() => checkFolder(home));
  const { finding, settings } = checkSettings(home);
  await run(() => finding);
  const hasStore = hasSqlite && (await run(() => checkStore(home)));
  await run(() =>
    hasStore && settings
      ? inOwnWorkspace(checkSyncing)
      : about('Sign-ins and timer').note('Not checked, because of a fault above.'),
  );
  await run(() => checkAssistants(home));
  if (settings) await run(() => [checkBrowser(settings), checkLibreOffice(settings)]);
  return findings;
}

function brokenCheck(error: unknown): Finding {
  return about('A check failed').fault(problemOf(error).cause, 'report it, with this output');
}

function printFinding({ level, subject, text, fix }: Finding): void {
  const lines = [`${subject}: ${text}`, ...(fix ? [`Fix: ${fix}.`] : [])];
  const body = fitted(lines.join('\n'), { margin: MARGIN }).replaceAll('\n', `\n${' '.repeat(MARGIN)}`);
  console.log(styled(COLOURS[level], level.padEnd(MARGIN)) + body);
}
