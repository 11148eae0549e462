import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { isIPv6 } from 'node:net';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { messageOf, UsageError, UserError } from '../model/user-error.ts';
import type { Desk } from './desk.ts';
import { createServer } from './server.ts';

export interface HttpOptions {
  /** The address to listen on. */
  host: string;
  /** 0 takes any free one. */
  port: number;
  token: string;
  /** Names that clients reach the server by, beside the loopback ones and `host`. */
  allowedHosts: string[];
}

export interface HttpServer {
  url: string;
  /** Whether other computers can reach it. */
  isExposed: boolean;
  close(): Promise<void>;
}

interface Refusal {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

const PATH = '/mcp';
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
const EVERY_ADDRESS = ['0.0.0.0', '[::]'];
const LARGEST_REQUEST = 2 ** 20;

/** Streamable HTTP with no sessions: each request stands alone, so a client leaves nothing behind. */
export async function serveHttp(desk: Desk, options: HttpOptions): Promise<HttpServer> {
  const host = hostnameGiven(options.host);
  const named = [host, ...options.allowedHosts.map(hostnameGiven)];
  const names = [...LOOPBACK_NAMES, ...named.filter((name) => !EVERY_ADDRESS.includes(name))];
  const server = createHttpServer((request, response) => {
    const refusal = refusalOf(request, names, options.token);
    if (refusal) refuse(response, refusal);
    else answer(desk, request, response).catch(() => response.destroy());
  });

  await once(server.listen(options.port, host.replace(/^\[|\]$/g, '')), 'listening').catch(
    (error: unknown) => {
      throw new UserError(
        `The server could not start (${messageOf(error)}). Choose another --port or --host.`,
      );
    },
  );
  const bound = server.address();
  if (bound === null || typeof bound === 'string') throw new Error('The server has no TCP address.');
  return {
    url: `http://${EVERY_ADDRESS.includes(host) ? '127.0.0.1' : host}:${bound.port}${PATH}`,
    isExposed: !/^(?:127\.|::1$)/.test(bound.address),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function answer(desk: Desk, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const server = createServer(desk);
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
    maxRequestBodySize: LARGEST_REQUEST,
  });
  response.setHeader('cache-control', 'no-store').on('close', () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response);
}

/** Host and Origin come first: a web page that has pointed its own name at this computer learns nothing more. */
function refusalOf(request: IncomingMessage, names: string[], token: string): Refusal | undefined {
  const { host = '', origin, authorization = '' } = request.headers;
  const isOurs = (url: string): boolean => names.includes(hostnameIn(url) ?? '');
  if (!isOurs(`http://${host}`)) {
    return { status: 403, message: 'This server does not answer to that name. Start it with --allow-host.' };
  }
  if (origin !== undefined && !isOurs(origin)) {
    return { status: 403, message: 'Requests from other web sites are refused.' };
  }
  if (!isSame(/^bearer +(\S+)$/i.exec(authorization)?.[1] ?? '', token)) {
    return {
      status: 401,
      message: 'Send "Authorization: Bearer <token>". `coursepack serve --print-token` prints the token.',
      headers: { 'www-authenticate': 'Bearer realm="coursepack"' },
    };
  }
  if (request.url?.split('?')[0]?.replace(/\/$/, '') !== PATH) {
    return { status: 404, message: `The MCP endpoint is ${PATH}.` };
  }
  if (request.method === 'POST') return undefined;
  return { status: 405, message: 'This server keeps no sessions or streams.', headers: { allow: 'POST' } };
}

function refuse(response: ServerResponse, { status, message, headers }: Refusal): void {
  response
    .writeHead(status, { 'content-type': 'application/json', connection: 'close', ...headers })
    .end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }));
}

/** In the same time, however much of it is right. */
function isSame(given: string, token: string): boolean {
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(hash(given), hash(token));
}

/** From a name, an address or a whole URL. */
function hostnameGiven(given: string): string {
  const text = isIPv6(given) ? `[${given}]` : given;
  const hostname = hostnameIn(text.includes('://') ? text : `http://${text}`);
  if (hostname) return hostname;
  throw new UsageError(`"${given}" is not a host name or an IP address.`);
}

function hostnameIn(url: string): string | undefined {
  return URL.canParse(url) ? new URL(url).hostname : undefined;
}
