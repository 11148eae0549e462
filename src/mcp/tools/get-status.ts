import { RESOURCES } from '../../model/listing.ts';
import { courseRef } from '../../model/ref.ts';
import { type Account, problemIn } from '../../store/accounts.ts';
import { lastRun } from '../../store/runs.ts';
import { getState, nextFiring } from '../../store/state.ts';
import type { Context } from '../context.ts';
import { withoutTimer } from '../coverage/fixes.ts';
import { findingIn, scopeText } from '../coverage/gaps.ts';
import { fileGaps } from '../files/gaps.ts';
import { ageText, instantText } from '../text/dates.ts';
import { plainOrQuoted, quoted } from '../text/quoting.ts';
import { count, joined, section } from '../text/words.ts';
import { defineTool } from '../tool.ts';

export interface ScopeStatus {
  resource: string;
  /** `ok`, or the code of its gap. */
  state: string;
  readAt?: number;
}

export const getStatus = defineTool({
  name: 'get_status',
  title: 'Sync status',
  description:
    'The accounts and their sign-in state, the last and next sync, and coverage by course and resource. Use it when an answer reports a gap.',
  input: {},
  reads: RESOURCES,

  async query(_input, context) {
    const [run, timer] = [await lastRun(context.db), await getState(context.db, 'timer')];
    return {
      lastSync: run && { startedAt: run.started_at, depth: run.depth, outcome: run.outcome ?? 'unfinished' },
      timer: timer && { kind: timer.kind, everyMinutes: timer.everyMinutes, nextAt: nextFiring(timer) },
      accounts: context.accounts.map((account) => accountStatus(account, context)),
    };
  },

  covers: async (_result, context) => ({ gaps: await fileGaps(context) }),

  render({ lastSync, timer, accounts }, context) {
    const { now } = context;
    const lines = [
      '',
      `Last sync: ${lastSync ? `${instantText(lastSync.startedAt, context)}, ${lastSync.outcome}` : 'never'}.`,
      timer
        ? `Next sync: about ${instantText(timer.nextAt, context)} (${timer.kind}, every ${timer.everyMinutes} min).`
        : `Next sync: ${withoutTimer()}`,
      ...accounts.flatMap((account) =>
        section(
          `${account.name} (${joined([account.source, account.school && quoted(account.school), account.root], ', ')})`,
          [
            joined([
              account.user && plainOrQuoted(account.user),
              account.state,
              account.signedInAt !== undefined && `last accepted ${ageText(account.signedInAt, now)}`,
              account.credentialStorage && `sign-in kept: ${account.credentialStorage}`,
            ]),
            ...[{ label: 'Whole account', scopes: account.scopes }, ...account.courses]
              .filter(({ scopes }) => scopes.length > 0)
              .map(({ label, scopes }) => `- ${label}: ${scopesText(scopes, now)}`),
            ...(account.otherCourses > 0
              ? [`- ${count(account.otherCourses, 'past or excluded course')}`]
              : []),
          ],
        ),
      ),
    ];
    return { lines };
  },
});

interface AccountStatus extends Pick<Account, 'name' | 'source' | 'root' | 'school'> {
  user: string | null;
  state: string;
  signedInAt?: number;
  credentialStorage: string | null;
  scopes: ScopeStatus[];
  courses: { ref: string; label: string; scopes: ScopeStatus[] }[];
  otherCourses: number;
}

function accountStatus(account: Account, context: Context): AccountStatus {
  const { id, name, source, root, school } = account;
  const scopesOf = (courseId: number | null): ScopeStatus[] =>
    context.scopes
      .filter(
        (scope) => scope.account_id === id && scope.course_id === courseId && account.removed_at === null,
      )
      .map((scope) => ({
        resource: scopeText(scope),
        state: findingIn(scope, {}, context)?.code ?? 'ok',
        readAt: scope.read_at ?? undefined,
      }));
  const current = context.courses.filter(({ account_id }) => account_id === id);
  return {
    name,
    source,
    root,
    school,
    user: account.user_name,
    state: accountState(account),
    signedInAt: account.signed_in_at ?? undefined,
    credentialStorage: account.credential_storage,
    scopes: scopesOf(null),
    courses: current.map((each) => ({
      ref: courseRef(each.id),
      label: context.labelOf(each),
      scopes: scopesOf(each.id),
    })),
    otherCourses:
      [...context.courseById.values()].filter(({ account_id }) => account_id === id).length - current.length,
  };
}

export function accountState(account: Account): string {
  if (account.removed_at !== null) return 'removed, data kept';
  return (
    problemIn(account)?.code.replaceAll('-', ' ') ??
    (account.signed_in_at === null ? 'not synced yet' : 'signed in')
  );
}

/** Names together the resources that stand alike. */
function scopesText(scopes: ScopeStatus[], now: number): string {
  const alike = new Map<string, string[]>();
  for (const { resource, state, readAt } of scopes) {
    const standing = joined(
      [state !== 'ok' && `[${state}]`, readAt !== undefined && `read ${ageText(readAt, now)}`],
      ' ',
    );
    alike.set(standing, [...(alike.get(standing) ?? []), resource]);
  }
  return [...alike].map(([standing, resources]) => `${resources.join(', ')} ${standing}`).join('; ');
}
