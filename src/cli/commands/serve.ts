import { once } from 'node:events';
import { type Command, InvalidArgumentError } from 'commander';
import { systemClock } from '../../model/clock.ts';
import { UsageError } from '../../model/user-error.ts';
import { findHome } from '../../store/home.ts';
import { httpToken, httpTokenPath } from '../../store/http-token.ts';
import { described } from '../help.ts';
import { printLines } from '../output.ts';
import { untilStopped } from '../stop-signal.ts';

const DEFAULT_HOST = '127.0.0.1';
const DEFAULT_PORT = 8765;

interface Address {
  host?: string;
  port?: number;
  allowHost?: string[];
}

export function define(command: Command): void {
  described(command, 'Run the MCP server, which only answers from the store', 'serve', 'serve --http')
    .option('--http', 'serve Streamable HTTP behind a bearer token, in place of standard input and output')
    .option('--port <number>', `with --http (default: ${DEFAULT_PORT})`, parsePort)
    .option('--host <address>', `with --http, the address to listen on (default: ${DEFAULT_HOST})`)
    .option('--allow-host <name...>', 'with --http, other names that clients reach the server by')
    .option('--print-token', 'print the bearer token, and stop')
    .action(async ({ http, printToken, ...address }: Address & { http?: true; printToken?: true }) => {
      if (printToken) printLines([httpToken(findHome())]);
      else if (http) await serveOverHttp(findHome(), address);
      else if (Object.keys(address).length > 0) throw new UsageError('Add --http to serve on an address.');
      else await (await import('../stdio-server.ts')).serveOverStdio();
    });
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number up to 65535.');
}

async function serveOverHttp(home: string, address: Address): Promise<void> {
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, allowHost: allowedHosts = [] } = address;
  const [{ Desk }, { serveHttp }] = await Promise.all([
    import('../../mcp/desk.ts'),
    import('../../mcp/http.ts'),
  ]);
  const desk = new Desk(home, systemClock);
  const server = await serveHttp(desk, { host, port, allowedHosts, token: httpToken(home) });
  const stopped = untilStopped((signal) => once(signal, 'abort'));
  printLines([
    `Serving MCP at ${server.url}. Ctrl-C stops it.`,
    `Clients send the bearer token in ${httpTokenPath(home)}.`,
    ...(server.isExposed
      ? [`Listening on ${host} without encryption. Beyond this computer, put HTTPS in front of it.`]
      : []),
  ]);
  await stopped;
  await server.close();
  await desk.close();
}
