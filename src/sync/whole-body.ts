import { SourceError } from './source-error.ts';

/** Holds a download in memory, up to a limit. `what` begins the refusal, such as `The calendar`. */
export async function wholeBody(
  body: AsyncIterable<Uint8Array>,
  megabytes: number,
  what: string,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > megabytes * 2 ** 20)
      throw new SourceError('too-large', `${what} is larger than ${megabytes} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
