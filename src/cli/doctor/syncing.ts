import { fixFor } from '../../mcp/coverage/fixes.ts';
import { ageText } from '../../mcp/text/dates.ts';
import { tryServer } from '../../mcp/trial.ts';
import type { Problem } from '../../model/listing.ts';
import { DAY } from '../../model/when.ts';
import { type Account, problemIn } from '../../store/accounts.ts';
import { scopesOf } from '../../store/scopes.ts';
import { fetchCalendar } from '../../sync/feed/backup.ts';
import { createProbe } from '../../sync/http/client.ts';
import type { Workspace } from '../../sync/run.ts';
import { intervalText } from '../../sync/schedule/interval.ts';
import { timerStatus } from '../../sync/schedule/timer.ts';
import { PROTECTION_WORDS } from '../../sync/sign-in/vault.ts';
import { problemOf } from '../../sync/source-error.ts';
import type { Source } from '../../sync/source.ts';
import { askSchool } from '../live-session.ts';
import { about, causeAndFix, type Finding } from './finding.ts';
import { withoutHosts } from './redaction.ts';

const problemWith = (work: Promise<unknown>): Promise<Problem | undefined> =>
  work.then(() => undefined, problemOf);

/** Asks the school, or when `offline` goes by what the last sync found. */
export async function checkAccount(
  workspace: Workspace,
  account: Account,
  offline: boolean,
): Promise<Finding[]> {
  const { name } = account;
  // A name that the student chose may be their own.
  const shown = new RegExp(`^${account.source}(-\\d+)?$`).test(name) ? name : `<account ${account.id}>`;
  const source = await workspace.loadSource(account.source);
  const problem = offline
    ? problemIn(account)
    : await problemWith(askSchool(workspace, account, () => Promise.resolve()));
  const signIn = await signInFinding(workspace, account, shown, problem);
  if (!source.feed || problem?.code === 'keychain-locked') return [signIn];
  return [signIn, await checkFeed(workspace, { account, shown, source }, offline)];
}

async function signInFinding(
  { vault, now }: Workspace,
  { name, signed_in_at }: Account,
  shown: string,
  problem?: Problem,
): Promise<Finding> {
  const { ok, note, fault } = about(`Sign-in to ${shown}`);
  if (problem) {
    const cause = problem.code === 'wrong-person' ? "It is another person's." : withoutHosts(problem.cause);
    return fault(
      `[${problem.code}] ${cause}`,
      fixFor(problem.code, shown) ?? `run \`coursepack login ${shown}\``,
    );
  }
  const synced = signed_in_at === null ? 'Never synced.' : `Synced ${ageText(signed_in_at, now)}.`;
  const text = `Accepted. ${synced} Kept: ${PROTECTION_WORDS[await vault.protection(name)]}.`;
  return now - (signed_in_at ?? 0) > DAY ? note(text, 'run `coursepack sync`') : ok(text);
}

/** Answers say nothing of a dead feed while the sign-in works, so it would be missed until it is needed. */
async function checkFeed(
  { db, vault, settings, zone, now }: Workspace,
  { account, shown, source }: { account: Account; shown: string; source: Source },
  offline: boolean,
): Promise<Finding> {
  const { ok, note, fault } = about(`Calendar feed of ${shown}`);
  async function lastProblem(): Promise<Problem | undefined> {
    const scope = (await scopesOf(db, account.id)).find(({ resource }) => resource === 'feed');
    return scope?.state === 'unavailable' ? problemIn(scope) : undefined;
  }
  let problem: Problem | undefined;
  try {
    const feedUrl = (await vault.load(account.name))?.feedUrl;
    if (!feedUrl) {
      return note(
        'There is none to keep dates fresh while you are signed out.',
        `run \`coursepack login ${shown} --feed\``,
      );
    }
    if (offline) problem = await lastProblem();
    else await fetchCalendar(feedUrl, createProbe(source.http, settings), zone, now);
  } catch (error) {
    problem = problemOf(error);
  }
  if (!problem) return ok(offline ? 'No sync has found it broken.' : 'Works.');
  const isPassing = ['unreachable', 'throttled', 'school-error', 'keychain-locked'].includes(problem.code);
  return fault(
    `It no longer works, so dates go stale while you are signed out. ${withoutHosts(problem.cause)}`,
    fixFor(isPassing ? problem.code : 'feed-refused', shown) ?? '',
  );
}

export async function checkTimer(workspace: Workspace): Promise<Finding[]> {
  const { ok, note, fault } = about('Timer');
  const { timer, lastRun, faults } = await timerStatus(workspace);
  if (!timer)
    return [
      note('There is none, so data is only as new as your last sync.', 'run `coursepack schedule install`'),
    ];
  if (faults.length > 0) return faults.map((message) => fault(...causeAndFix(message)));
  const [command, script] = timer.command ?? [];
  if (command && script) {
    // The same Node and script answer a question, which opens the store as a sync would and contacts no school.
    const launch = { command, args: [script, 'serve'], env: { COURSEPACK_HOME: workspace.home } };
    if ((await tryServer(launch)).outcome !== 'answered') {
      return [fault('The command that it runs no longer works.', 'run `coursepack schedule install`')];
    }
  }
  const last = lastRun ? `Last ran ${ageText(lastRun.at, workspace.now)}.` : 'It has not run yet.';
  return [ok(`${timer.kind}, every ${intervalText(timer.everyMinutes)}. ${last}`)];
}
