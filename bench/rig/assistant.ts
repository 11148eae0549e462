import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import * as z from 'zod';
import { COURSEPACK, type Environment } from './process.ts';

const replySchema = z.object({ result: z.looseObject({}) });
const answerSchema = z.object({
  isError: z.boolean().optional(),
  content: z.array(z.object({ text: z.string().default('') })),
});
const catalogueSchema = z.object({ tools: z.array(z.looseObject({ name: z.string() })) });

/** An MCP client over stdio that adds next to nothing of its own to the time of a call. */
export class Assistant {
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #lines: AsyncIterator<string, undefined>;
  #lastId = 0;

  constructor(env: Environment, args = [COURSEPACK, 'serve']) {
    this.#child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
    this.#lines = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
  }

  /** What a host does before its first question. Gives the catalogue. */
  async greet(): Promise<{ name: string }[]> {
    const clientInfo = { name: 'bench', version: '1' };
    await this.request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    this.#send({ method: 'notifications/initialized' });
    return catalogueSchema.parse(await this.request('tools/list')).tools;
  }

  /** An error is no answer, so it throws. */
  async ask(name: string, input: object = {}): Promise<string> {
    const { isError, content } = answerSchema.parse(
      await this.request('tools/call', { name, arguments: input }),
    );
    const text = content.map((part) => part.text).join('');
    if (isError) throw new Error(`${name} ${JSON.stringify(input)} failed: ${text}`);
    return text;
  }

  async request(method: string, params?: object): Promise<object> {
    this.#send({ id: ++this.#lastId, method, params });
    const { value } = await this.#lines.next();
    if (value === undefined) throw new Error(`The server ended during ${method}.`);
    return replySchema.parse(JSON.parse(value)).result;
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    await once(this.#child, 'exit');
  }

  #send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
}
