import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Desk } from './desk.ts';
import { createServer } from './server.ts';

export function serveStdio(desk: Desk): Promise<void> {
  return createServer(desk).connect(new StdioServerTransport());
}
