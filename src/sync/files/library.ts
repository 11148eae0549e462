import type { Passage } from '../../model/passage.ts';
import { createReaderPool, type ReaderPool } from '../../readers/pool.ts';
import type { Reading } from '../../readers/reading.ts';
import { bytesPath, hasBytes } from '../../store/files/bytes.ts';
import {
  type Content,
  contentOf,
  contentsToRead,
  contentsToRecognise,
  updateContent,
} from '../../store/files/contents.ts';
import { toJson } from '../../store/json.ts';
import { passagesOf, savePassages } from '../../store/search/passages.ts';
import type { Workspace } from '../run.ts';

const NO_TEXT = { problem: 'no-text', reason: 'OCR found no printed text in it. view_page shows its pages.' };

/** Turns stored bytes into stored text, in the background, for a sync or an import. */
export class Library {
  readonly #workspace: Workspace;
  readonly #pool: ReaderPool;
  readonly #readings = new Map<string, Promise<void>>();
  readonly #signal?: AbortSignal;
  readonly #stop = (): void => void this.#pool.close();

  constructor(workspace: Workspace, signal?: AbortSignal) {
    this.#workspace = workspace;
    this.#pool = createReaderPool({ libreOfficePath: workspace.settings.files.libreOfficePath });
    this.#signal = signal;
    signal?.addEventListener('abort', this.#stop);
  }

  /** Starts to read these bytes, unless the best reader for them already has. */
  read(sha256: string): void {
    if (this.#readings.has(sha256) || this.#signal?.aborted) return;
    const reading = this.#read(sha256);
    // A fault of the store is thrown by `readAll`, which may not be waiting yet.
    reading.catch(() => undefined);
    this.#readings.set(sha256, reading);
  }

  /** Also takes up what an earlier run left unread, and what a reader can now do better. */
  async readAll(onProgress?: (done: number, total: number) => void): Promise<void> {
    const unread = await contentsToRead(this.#workspace.db, this.#pool.currentReaders);
    for (const sha256 of unread) this.read(sha256);
    for (const [index, sha256] of unread.entries()) {
      await this.#readings.get(sha256);
      if (!this.#signal?.aborted) onProgress?.(index + 1, unread.length);
    }
    await Promise.all(this.#readings.values());
  }

  /** OCR for as long as the settings allow. The next run goes on from the page where this one stops. */
  async recogniseScans(onProgress?: (done: number, total: number) => void): Promise<void> {
    const { db, home, settings } = this.#workspace;
    const { ocrSeconds, ocrLanguages } = settings.files;
    if (ocrSeconds === 0) return;
    const endsAt = performance.now() + ocrSeconds * 1000;
    const contents = await contentsToRecognise(db, ocrLanguages.join());
    for (const [index, content] of contents.entries()) {
      if (hasBytes(home, content) && !(await this.#recognise(content, endsAt))) return;
      onProgress?.(index + 1, contents.length);
    }
  }

  async close(): Promise<void> {
    this.#signal?.removeEventListener('abort', this.#stop);
    await this.#pool.close();
    await Promise.allSettled(this.#readings.values());
  }

  async #read(sha256: string): Promise<void> {
    const { db, home } = this.#workspace;
    const content = await contentOf(db, sha256);
    if (!content || this.#pool.currentReaders.includes(content.reader ?? '')) return;
    if (!hasBytes(home, content)) return;
    const reading = await this.#pool.read({ path: bytesPath(home, sha256), name: content.name });
    if (reading.state === 'failed' && reading.problem === 'unavailable') return;
    await db.transaction().execute(async (transaction) => {
      await updateContent(transaction, sha256, columnsOf(reading));
      if (reading.state === 'read') await savePassages(transaction, sha256, reading.passages);
    });
  }

  /** Says whether OCR can go on to another file. */
  async #recognise(content: Content, endsAt: number): Promise<boolean> {
    const { db, home, settings } = this.#workspace;
    const { sha256, scans } = content;
    const languages = settings.files.ocrLanguages;
    const pages = content.languages === languages.join() ? scans.slice(-content.scans_left) : scans;
    const found = new Map<number | undefined, Passage[]>();
    for (const page of pages) {
      if (performance.now() >= endsAt || this.#signal?.aborted) break;
      const result = await this.#pool.recognise({ path: bytesPath(home, sha256), page, languages });
      if (result.state === 'failed' && result.problem === 'unavailable') break;
      found.set(page, result.state === 'recognised' ? result.passages : []);
    }
    if (found.size === 0) return false;
    const isDone = found.size === pages.length;
    await db.transaction().execute(async (transaction) => {
      const kept = (await passagesOf(transaction, sha256)).filter(
        ({ ocr, page }) => !ocr || !found.has(page),
      );
      const passages = [...kept, ...[...found.values()].flat()].sort((a, b) => (a.page ?? 0) - (b.page ?? 0));
      await savePassages(transaction, sha256, passages);
      await updateContent(transaction, sha256, {
        scans_left: pages.length - found.size,
        languages: languages.join(),
        // A picture without words is as it should be. A document without any cannot be searched.
        ...(isDone && passages.length === 0 && content.format !== 'image'
          ? NO_TEXT
          : { problem: null, reason: null }),
      });
    });
    return isDone;
  }
}

function columnsOf(reading: Reading): Parameters<typeof updateContent>[2] {
  const { reader, format } = reading;
  const failure = reading.state === 'failed' ? reading : undefined;
  const { pages = null, textlessPages = [], omissions = [] } = reading.state === 'read' ? reading : {};
  return {
    reader,
    format,
    problem: failure?.problem ?? null,
    reason: failure?.reason ?? null,
    pages,
    scans: toJson(textlessPages),
    scans_left: textlessPages.length,
    languages: null,
    omissions: toJson(omissions),
  };
}
