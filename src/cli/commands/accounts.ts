import type { Command } from 'commander';
import { plainOrQuoted } from '../../mcp/text/quoting.ts';
import { joined } from '../../mcp/text/words.ts';
import { getStatus } from '../../mcp/tools/get-status.ts';
import { atDesk } from '../ask.ts';
import { described } from '../help.ts';
import { printJson, printLines } from '../output.ts';

export function define(command: Command): void {
  described(command, 'List your accounts', 'accounts')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: true }) => {
      const { result } = await atDesk((desk) => desk.ask(getStatus, {}));
      const accounts = result.accounts.map(({ name, source, root, user, state }) => ({
        name,
        source,
        root,
        user,
        state,
      }));
      const lines = accounts.map(({ name, source, root, user, state }) =>
        joined([name, source, root, user && plainOrQuoted(user), state]),
      );
      if (json) printJson({ accounts });
      else printLines(lines.length > 0 ? lines : ['No accounts yet. Add one with `coursepack setup`.']);
    });
}
