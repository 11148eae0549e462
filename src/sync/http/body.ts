import type { Response } from 'undici';
import { SourceError } from '../source-error.ts';
import { networkFailure } from './failures.ts';

const MEGABYTE = 1024 * 1024;
const LARGEST_ANSWER = 32 * MEGABYTE;
/** Error pages and login stubs are smaller than this. */
const LARGEST_REFUSAL = 256 * 1024;
const FEWEST_BYTES_A_SECOND = 1024;

export interface Body {
  /** The whole body of an answer; of a download, only a body that could be a refusal. */
  text: string;
  chunks: AsyncIterable<Uint8Array>;
}

export interface Patience {
  signal?: AbortSignal;
  /** After this long, a body must have kept up the slowest rate. */
  seconds: number;
}

export async function readAnswer(response: Response, patience: Patience): Promise<Body> {
  const { whole, chunks } = await peek(chunksOf(response, patience), LARGEST_ANSWER);
  if (whole) return { text: decode(whole, response), chunks };
  throw new SourceError('too-large', `The school sent an answer of over ${LARGEST_ANSWER / MEGABYTE} MB.`);
}

export async function readDownload(response: Response, patience: Patience): Promise<Body> {
  const couldBeRefusal =
    !response.ok || /html|json|text\/plain/i.test(response.headers.get('content-type') ?? '');
  const stream = chunksOf(response, patience);
  if (!couldBeRefusal) return { text: '', chunks: stream };
  const { whole, chunks } = await peek(stream, LARGEST_REFUSAL);
  return { text: whole ? new TextDecoder().decode(whole) : '', chunks };
}

async function* chunksOf(response: Response, { signal, seconds }: Patience): AsyncGenerator<Uint8Array> {
  const startedAt = performance.now();
  let size = 0;
  const chunks: AsyncIterable<Uint8Array> | never[] = response.body ?? [];
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      const taken = (performance.now() - startedAt) / 1000;
      if (taken > seconds && size / taken < FEWEST_BYTES_A_SECOND) {
        throw new SourceError('unreachable', "The school's answer came too slowly to finish.");
      }
      yield chunk;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof SourceError ? error : networkFailure(error);
  }
}

/** Reads up to `limit` bytes ahead. `whole` is set if the stream ended by then, and `chunks` replays it all. */
async function peek(
  stream: AsyncGenerator<Uint8Array>,
  limit: number,
): Promise<{ whole?: Uint8Array; chunks: AsyncIterable<Uint8Array> }> {
  const head: Uint8Array[] = [];
  async function* replay(): AsyncGenerator<Uint8Array> {
    yield* head;
    yield* stream;
  }
  for (let size = 0; size <= limit;) {
    const next = await stream.next();
    if (next.done) return { whole: Buffer.concat(head), chunks: replay() };
    head.push(next.value);
    size += next.value.length;
  }
  return { chunks: replay() };
}

function decode(bytes: Uint8Array, response: Response): string {
  const charset = /charset="?([\w-]+)/i.exec(response.headers.get('content-type') ?? '')?.[1];
  return new TextDecoder(charset).decode(bytes);
}
