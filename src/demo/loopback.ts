import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Incoming {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string | string[]>;
  body?: string | Uint8Array;
  /** Promises the whole body, sends half, and drops the connection. */
  cut?: boolean;
}

export type Handler = (request: Incoming) => Reply | Promise<Reply>;

/** A server on 127.0.0.1 that logs its requests, and can be made slow or faulty. */
export interface Loopback {
  origin: string;
  requests: Incoming[];
  /** The most requests that were ever in flight together. */
  peakParallel: number;
  /** Added to every answer, in milliseconds. */
  latency: number;
  /** Stands between the client and the school: it may answer itself, or pass on and alter the school's reply. */
  intercept?: (request: Incoming, school: Handler) => Reply | Promise<Reply>;
  close(): Promise<void>;
}

export function json(value: unknown, status = 200, headers: Reply['headers'] = {}): Reply {
  const body = JSON.stringify(value);
  return { status, headers: { 'content-type': 'application/json; charset=utf-8', ...headers }, body };
}

export function html(body: string, status = 200, headers: Reply['headers'] = {}): Reply {
  return { status, headers: { 'content-type': 'text/html; charset=utf-8', ...headers }, body };
}

export function redirect(location: string, headers: Reply['headers'] = {}): Reply {
  return { status: 302, headers: { location, ...headers } };
}

export function cookiesOf({ headers }: Incoming): Map<string, string> {
  const pairs = (headers.cookie ?? '').matchAll(/([^=; ]+)=([^;]*)/g);
  return new Map([...pairs].map(([, name = '', value = '']) => [name, value]));
}

export async function listen(handler: Handler, tls?: { key: string; cert: string }): Promise<Loopback> {
  const server = tls ? createTlsServer(tls) : createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  if (typeof address !== 'object' || !address) throw new Error('The simulated school got no port.');

  const loopback: Loopback = {
    origin: `${tls ? 'https' : 'http'}://127.0.0.1:${address.port}`,
    requests: [],
    peakParallel: 0,
    latency: 0,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };

  let inFlight = 0;
  async function answer(message: IncomingMessage): Promise<Reply> {
    loopback.peakParallel = Math.max(loopback.peakParallel, ++inFlight);
    try {
      const roundTrip = loopback.latency > 0 && sleep(loopback.latency);
      const { method = 'GET', headers } = message;
      const request = {
        method,
        headers,
        url: new URL(message.url ?? '/', loopback.origin),
        body: await text(message),
      };
      loopback.requests.push(request);
      const reply = await (loopback.intercept ? loopback.intercept(request, handler) : handler(request));
      await roundTrip;
      return reply;
    } catch (error) {
      return { status: 500, body: `The simulated school failed: ${String(error)}` };
    } finally {
      inFlight--;
    }
  }
  server.on('request', (message: IncomingMessage, response: ServerResponse) => {
    answer(message)
      .then((reply) => send(response, reply))
      .catch(() => response.destroy());
  });
  return loopback;
}

function send(response: ServerResponse, { status = 200, headers, body = '', cut }: Reply): void {
  const bytes = Buffer.from(body);
  response.writeHead(status, { 'content-length': bytes.length, ...headers });
  if (cut) response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
  else response.end(bytes);
}
