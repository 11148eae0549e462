import { type Command, Option } from 'commander';
import { literal, newsMarkdown } from '../../mcp/changes/markdown.ts';
import { newsLines } from '../../mcp/changes/text.ts';
import { instantText, type Viewpoint } from '../../mcp/text/dates.ts';
import { noneLine } from '../../mcp/tool.ts';
import { listChanges, markerAt, periodText } from '../../mcp/tools/list-changes.ts';
import { systemClock } from '../../model/clock.ts';
import { allAccounts, studentZone } from '../../store/accounts.ts';
import { findHome, loadSettings } from '../../store/home.ts';
import { openForWriting } from '../../store/open.ts';
import { getState, setState } from '../../store/state.ts';
import type { Db } from '../../store/tables.ts';
import { atDesk } from '../ask.ts';
import { described } from '../help.ts';
import { printJson, printLines } from '../output.ts';

const FORMATS = ['text', 'markdown', 'json', 'html'] as const;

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
  const now = systemClock();
  const view = { now, zone: studentZone(loadSettings(home), await allAccounts(db)) };
  const [looked = 0, lookedAt] = [await getState(db, 'lastLooked'), await getState(db, 'lastLookedAt')];
  const answer = await atDesk((desk) => desk.ask(listChanges, { since: since ?? markerAt(looked), course }));
  const lastLook = lookedAt
    ? `since you last looked, ${instantText(lookedAt, view)}`
    : 'since the first sync';
  await print(answer, since === undefined ? lastLook : periodText(answer.result.since, view), format, view);

  // Only a report of everything unseen makes it seen.
  if (peek || since !== undefined || course !== undefined) return;
  await setState(db, 'lastLooked', answer.result.position);
  await setState(db, 'lastLookedAt', now);
}

async function print(
  { head, coverage, result }: Changes,
  period: string,
  format: Flags['format'],
  view: Viewpoint,
): Promise<void> {
  const { changes } = result;
  const opening = [
    ...head,
    changes.length > 0 ? `Changes ${period}.` : noneLine(`changes ${period}`, coverage),
  ];
  switch (format) {
    case 'text':
      printLines([...opening, ...newsLines(changes, view)]);
      break;
    case 'json':
      printJson({ coverage, ...result });
      break;
    case 'markdown': {
      const paragraphs = opening.flatMap((line) => ['', literal(line)]);
      process.stdout.write(
        `${['# What changed', ...paragraphs, ...newsMarkdown(changes, view)].join('\n')}\n`,
      );
      break;
    }
    case 'html': {
      const { changesPage } = await import('../html/changes.ts');
      process.stdout.write(changesPage({ changes, coverage, period }, view));
    }
  }
}
