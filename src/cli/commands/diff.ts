import { type Command, Option } from 'commander';
import { literal, newsMarkdown } from '../../mcp/changes/markdown.ts';
import { newsLines } from '../../mcp/changes/text.ts';
import { instantText, type Viewpoint } from '../../mcp/text/dates.ts';
import { listChanges, markerAt, periodText } from '../../mcp/tools/list-changes.ts';
import { systemClock } from '../../model/clock.ts';
import { allAccounts, studentZone } from '../../store/accounts.ts';
import { findHome, loadSettings } from '../../store/home.ts';
import { openForWriting } from '../../store/open.ts';
import { getState, setState } from '../../store/state.ts';
import type { Db } from '../../store/tables.ts';
import { described } from '../help.ts';
import { printJson, printLines } from '../output.ts';

const FORMATS = ['text', 'markdown', 'json'] as const;

interface Flags {
  since?: string;
  course?: string;
  format: (typeof FORMATS)[number];
  peek?: true;
}

type Changes = Awaited<ReturnType<typeof listChanges.answer>>;

export function define(command: Command): void {
  described(command, 'Show what changed since you last looked', 'diff', 'diff --since 3d --format markdown')
    .option('--since <when>', 'a date, yesterday or 3d')
    .option('--course <course>', 'a ref, code or name')
    .addOption(new Option('--format <format>', 'how to print it').choices(FORMATS).default('text'))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .option('--peek', 'leave the changes unseen, as --since and --course also do')
    .action(async (flags: Flags) => {
      const home = findHome();
      const db = await openForWriting(home);
      await diff(db, home, flags).finally(() => db.destroy());
    });
}

async function diff(db: Db, home: string, { since, course, format, peek }: Flags): Promise<void> {
  const [settings, now] = [loadSettings(home), systemClock()];
  const view = { now, zone: studentZone(settings, await allAccounts(db)) };
  const [looked = 0, lookedAt] = [await getState(db, 'lastLooked'), await getState(db, 'lastLookedAt')];
  const answer = await listChanges.answer(
    { since: since ?? markerAt(looked), course },
    { db, home, settings, now },
  );
  const lastLook = lookedAt
    ? `since you last looked, ${instantText(lookedAt, view)}`
    : 'since the first sync';
  print(answer, since === undefined ? lastLook : periodText(answer.result.since, view), format, view);

  // Only a report of everything unseen makes it seen.
  if (peek || since !== undefined || course !== undefined) return;
  await setState(db, 'lastLooked', answer.result.position);
  await setState(db, 'lastLookedAt', now);
}

function print(
  { head, coverage, result }: Changes,
  period: string,
  format: Flags['format'],
  view: Viewpoint,
): void {
  const { changes } = result;
  const none =
    coverage.gaps.length > 0
      ? `Cannot tell: the store has no changes ${period}, but there may be some in the gaps above.`
      : `No changes ${period}.`;
  const verdict = changes.length > 0 ? `Changes ${period}.` : none;
  switch (format) {
    case 'text': {
      printLines([...head, verdict, ...newsLines(changes, view)]);
      return;
    }
    case 'json': {
      printJson({ coverage, ...result });
      return;
    }
    case 'markdown': {
      const opening = [...head, verdict].flatMap((line) => ['', literal(line)]);
      process.stdout.write(`${['# What changed', ...opening, ...newsMarkdown(changes, view)].join('\n')}\n`);
    }
  }
}
