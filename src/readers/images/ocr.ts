import { copyFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileTypeFromBuffer } from 'file-type';
import tesseract from 'tesseract.js';
import type { Passage } from '../../model/passage.ts';
import { asBuffer, bytesAt, kindOf } from '../kind.ts';
import type { Workshop } from '../libreoffice.ts';
import { searchable } from '../passages.ts';
import { Unreadable } from '../reading.ts';
import { rejoinWords } from '../typeset-text.ts';
import { checkPage, drawPage, redraw } from './canvas.ts';

export interface OcrRequest {
  path: string;
  /** From 1. An image file is page 1. */
  page: number;
  /** Tesseract's codes. By default English. */
  languages?: string[];
  /** Lets a slide be recognised too, by way of its picture. See `ViewRequest`. */
  cacheFolder?: string;
}

export interface Recognition {
  state: 'recognised';
  /** Tesseract's own, from 0 to 100. Print scores about 90 and handwriting below 40. */
  confidence: number;
  /** Marked `ocr`. Doubtful lines are left out, so a page of handwriting gives none. */
  passages: Passage[];
  /** How many lines were left out. If any, offer the page's image. */
  doubtfulLines: number;
}

/** An A4 page at 200 dots an inch. */
const PIXELS = 3_900_000;
const MIN_LINE_CONFIDENCE = 60;
/** On a page this doubtful, a line that scores well is more often luck than print. */
const [MIN_PAGE_CONFIDENCE, SURE_LINE_CONFIDENCE] = [55, 88];

let engine: { languages: string; worker: tesseract.Worker } | undefined;

function dataFile(language: string): string {
  const name = `@tesseract.js-data/${language}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/4.0.0_best_int/${language}.traineddata.gz`);
  } catch {
    throw new Unreadable(
      'unavailable',
      `OCR in "${language}" needs its data. Install ${name} beside Coursepack.`,
    );
  }
}

async function engineFor(languages: string[], { scratch }: Workshop): Promise<tesseract.Worker> {
  if (engine?.languages === languages.join()) return engine.worker;
  // Tesseract takes one folder for all languages, and without one it would download them.
  for (const language of languages)
    await copyFile(dataFile(language), join(scratch, `${language}.traineddata.gz`));
  const worker = await tesseract.createWorker(languages, tesseract.OEM.LSTM_ONLY, {
    langPath: scratch,
    cacheMethod: 'none',
    // The failed call rejects too; without a handler the error would also end the thread.
    errorHandler: () => undefined,
  });
  // The default takes the page for one column.
  await worker.setParameters({ tessedit_pageseg_mode: tesseract.PSM.AUTO });
  await engine?.worker.terminate();
  engine = { languages: languages.join(), worker };
  return worker;
}

async function imageOf(
  { path, page, cacheFolder }: OcrRequest,
  workshop: Workshop,
): Promise<[unit: string, Uint8Array]> {
  const bytes = await bytesAt(path);
  const kind = await kindOf(bytes);
  if (kind.format === 'pdf') return ['page', (await drawPage(bytes, page, PIXELS)).png];
  if (kind.format === 'slides' && cacheFolder) {
    const pdf = await (await import('./deck.ts')).deckAsPdf(bytes, kind, cacheFolder, workshop);
    return ['slide', (await drawPage(pdf, page, PIXELS)).png];
  }
  if (kind.format !== 'image')
    throw new Unreadable('unsupported', 'OCR reads only PDF pages, slides and pictures.');
  checkPage('page', page, 1);
  // Tesseract decodes TIFF, and the canvas does not.
  if ((await fileTypeFromBuffer(bytes))?.ext === 'tif') return ['page', bytes];
  const canvas = await redraw(bytes, (pixels) => Math.min(2, Math.sqrt(PIXELS / pixels)));
  return ['page', canvas.encodeSync('png')];
}

export async function recognise(request: OcrRequest, workshop: Workshop): Promise<Recognition> {
  const { page, languages = ['eng'] } = request;
  const [unit, image] = await imageOf(request, workshop);
  const worker = await engineFor(languages, workshop);
  const { confidence, blocks } = (await worker.recognize(asBuffer(image), {}, { blocks: true })).data;
  const threshold = confidence < MIN_PAGE_CONFIDENCE ? SURE_LINE_CONFIDENCE : MIN_LINE_CONFIDENCE;
  const isSure = (line: tesseract.Line): boolean =>
    line.confidence >= threshold && /[\p{L}\p{N}]{2}/u.test(line.text);
  const paragraphs = (blocks ?? [])
    .flatMap((block) => block.paragraphs)
    .map(({ lines }) => lines.filter(({ text }) => text.trim()));
  const sure = paragraphs.map((lines) =>
    lines
      .filter(isSure)
      .map(({ text }) => text.trim())
      .join('\n'),
  );
  const [text = ''] = rejoinWords([sure.filter(Boolean).join('\n\n')]);
  return {
    state: 'recognised',
    confidence,
    passages: searchable({ locator: `${unit} ${page}`, page, text, ocr: true }),
    doubtfulLines: paragraphs.flat().filter((line) => !isSure(line)).length,
  };
}
