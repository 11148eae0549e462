import type { Command } from 'commander';
import { count } from '../../mcp/text/words.ts';
import { sizeText } from '../../model/file.ts';
import { dropSuperseded, keptSize } from '../../store/files/contents.ts';
import { sweep } from '../../store/files/erasure.ts';
import { exclusively } from '../../sync/engine.ts';
import { described } from '../help.ts';
import { printJson } from '../output.ts';
import { inOwnWorkspace } from '../workspace.ts';

export function define(command: Command): void {
  described(command, 'Free disk space: drop earlier versions of files, and keep their text', 'prune')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: true }) =>
      inOwnWorkspace(({ db, home }) =>
        exclusively(home, async () => {
          const { files, size } = await dropSuperseded(db, home, 0);
          await sweep(db, home);
          const remaining = await keptSize(db);
          const done =
            files > 0
              ? `Freed ${sizeText(size)} from ${count(files, 'earlier version')}, whose text stays.`
              : 'No earlier version takes up space.';
          if (json) printJson({ files, freedBytes: size, remainingBytes: remaining });
          else console.log(`${done} The current files take ${sizeText(remaining)}.`);
        }),
      ),
    );
}
