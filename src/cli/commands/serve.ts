import type { Command } from 'commander';
import { described } from '../help.ts';

export function define(command: Command): void {
  described(command, 'Run the MCP server, which only answers from the store', 'serve').action(async () => {
    await (await import('../stdio-server.ts')).serveOverStdio();
  });
}
