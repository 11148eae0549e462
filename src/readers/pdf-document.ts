import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PDFParse } from 'pdf-parse';
import { encrypted } from './reading.ts';

/** pdf-parse's own copy of pdf.js: officeparser installs another version. */
const PDF_JS = dirname(
  createRequire(createRequire(import.meta.url).resolve('pdf-parse')).resolve('pdfjs-dist/package.json'),
);

/** pdf.js makes one matrix as it loads, from the native canvas. Text needs neither. */
class IdleMatrix {
  scaleSelf = (): this => this;
  translateSelf = (): this => this;
}

async function loadPdfParse(): Promise<typeof import('pdf-parse')> {
  await import('@napi-rs/canvas').catch(() => Object.assign(globalThis, { DOMMatrix: IdleMatrix }));
  const push = Object.getOwnPropertyDescriptor(Array.prototype, 'push');
  const pdfParse = await import('pdf-parse');
  await import(pathToFileURL(join(PDF_JS, 'legacy/build/pdf.worker.mjs')).href);
  // pdf.js swaps in a far slower `push`, to mend a corner of the standard that it never meets.
  if (push) Object.defineProperty(Array.prototype, 'push', push);
  skipNeedlessCopies();
  return pdfParse;
}

const hasText = (message: unknown): message is { chunk: object } =>
  message instanceof Object &&
  'chunk' in message &&
  message.chunk instanceof Object &&
  'items' in message.chunk;

const isSignal = (message: unknown): message is object =>
  message instanceof Object &&
  'streamId' in message &&
  !Object.values(message).some((value) => value instanceof Object);

/** Both halves of pdf.js run in this thread, yet it deep-copies every message between them. It reuses none of these. */
function skipNeedlessCopies(): void {
  const copy = structuredClone;
  globalThis.structuredClone = (message, options) => {
    if (hasText(message)) return { ...message, chunk: { ...message.chunk } };
    return isSignal(message) ? message : copy(message, options);
  };
}

let library: ReturnType<typeof loadPdfParse> | undefined;

/** Opens a PDF for the length of `use`. pdf.js tells of broken parts only in warnings, so these are collected. */
export async function withPdf<T>(
  bytes: Uint8Array,
  use: (pdf: PDFParse, warnings: string[]) => Promise<T>,
): Promise<T> {
  const { PDFParse, PasswordException, VerbosityLevel } = await (library ??= loadPdfParse());
  const pdf = new PDFParse({
    // A plain view, since pdf-parse would copy a Buffer.
    data: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length),
    cMapUrl: `${join(PDF_JS, 'cmaps')}/`,
    standardFontDataUrl: `${join(PDF_JS, 'standard_fonts')}/`,
    wasmUrl: `${join(PDF_JS, 'wasm')}/`,
    isEvalSupported: false,
    verbosity: VerbosityLevel.WARNINGS,
  });
  const warnings: string[] = [];
  const { warn } = console;
  console.warn = (message) => warnings.push(String(message));
  try {
    return await use(pdf, warnings);
  } catch (error) {
    throw error instanceof PasswordException ? encrypted() : error;
  } finally {
    console.warn = warn;
    await pdf.destroy();
  }
}

export const pageCount = async (pdf: PDFParse): Promise<number> =>
  (await pdf.getText({ partial: [0] })).total;
