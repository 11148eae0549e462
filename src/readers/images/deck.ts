import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unpack } from '../archive.ts';
import type { OfficeKind } from '../kind.ts';
import { convert, type Workshop } from '../libreoffice.ts';
import { MB } from '../limits.ts';
import { withEquationPictures } from '../office/equations.ts';
import { editParts, modernised, repack, SLIDE } from '../office/package.ts';

const CACHE_BYTES = 300 * MB;
/** Raise this when decks come out differently, so that cached ones are drawn again. */
const DRAWING_VERSION = 1;
const CACHED = /^deck-.*\.pdf$/;
const UNDRAWN = /\.(?:mp4|m4[av]|mov|wmv|avi|mp3|wav|webm)$|vbaProject\.bin$|^(?:Basic|Scripts)\//i;

/** The deck with its equations made drawable, and with no address of anything outside it. */
function drawable(deck: Buffer): Buffer {
  const parts = unpack(deck, (name) => !UNDRAWN.test(name));
  editParts(parts, SLIDE, withEquationPictures);
  // The profile blocks links too, but versions of LibreOffice differ in what that covers.
  editParts(parts, /\.rels$/, (xml) =>
    xml.replace(/<Relationship\b[^<]*\bTargetMode\s*=\s*["']External[^<]*/g, (link) =>
      link.replace(/\bTarget\s*=\s*(?:"[^"]*"|'[^']*')/, 'Target="about:blank"'),
    ),
  );
  editParts(parts, /(?:^|\/)(?:content|styles)\.xml$/, (xml) =>
    xml.replace(/\bxlink:href\s*=\s*(["'])(?:[a-z][\w+.-]*:|[/\\]|\.\.).*?\1/gi, 'xlink:href="about:blank"'),
  );
  return repack(parts);
}

/** A deck as a PDF with one page for each slide, converted once for each content. */
export async function deckAsPdf(
  deck: Buffer,
  kind: OfficeKind,
  cache: string,
  workshop: Workshop,
): Promise<Buffer> {
  const path = join(cache, `deck-${DRAWING_VERSION}-${createHash('sha256').update(deck).digest('hex')}.pdf`);
  const cached = await readFile(path).catch(() => undefined);
  const pdf =
    cached ??
    (await convert(
      drawable(await modernised(deck, kind, workshop)),
      { from: kind.type, to: 'pdf' },
      workshop,
    ));
  // The cache only saves time, so a full or read-only disk does not spoil the answer.
  await (cached ? utimes(path, new Date(), new Date()) : keep(pdf, path, cache)).catch(() => undefined);
  return pdf;
}

/** Adds a PDF to the cache, and drops those unused for longest once it is full. */
async function keep(pdf: Buffer, path: string, cache: string): Promise<void> {
  await mkdir(cache, { recursive: true, mode: 0o700 });
  const unfinished = join(cache, `deck-${randomUUID()}.pdf`);
  await writeFile(unfinished, pdf, { mode: 0o600 });
  await rename(unfinished, path);
  const paths = (await readdir(cache)).filter((name) => CACHED.test(name)).map((name) => join(cache, name));
  const files = await Promise.all(paths.map(async (file) => ({ file, stats: await stat(file) })));
  let total = 0;
  for (const { file, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    total += stats.size;
    if (total > CACHE_BYTES && file !== path) await rm(file, { force: true });
  }
}
