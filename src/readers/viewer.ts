import type { OcrRequest, Recognition } from './images/ocr.ts';
import type { View, ViewRequest } from './images/view.ts';
import { findLibreOffice } from './libreoffice.ts';
import { LIMITS } from './limits.ts';
import type { Failure } from './reading.ts';
import type { Job, Outcome } from './sandbox/job.ts';
import { createSandbox } from './sandbox/process.ts';

export interface ViewerOptions {
  /** The setting `files.libreOfficePath`. */
  libreOfficePath?: string;
}

/** MCP clients commonly give up after a minute. */
const SECONDS = 50;

let turn: Promise<unknown> = Promise.resolve();

/** Runs a job in a worker that ends with it, one at a time, so that the server stays small. */
function runOnce<J extends Job>(job: J, { libreOfficePath }: ViewerOptions): Promise<Outcome<J>> {
  const outcome = turn.then(async () => {
    const sandbox = createSandbox();
    const libreOffice = findLibreOffice(libreOfficePath);
    return sandbox
      .run({ job, libreOffice, seconds: SECONDS, memoryMb: LIMITS.memoryMb })
      .finally(() => sandbox.stop());
  });
  turn = outcome;
  return outcome;
}

/** A PDF page, a slide, an embedded picture or an image file, as an image under 700 KB. Never rejects. */
export const viewPage = (request: ViewRequest, options: ViewerOptions = {}): Promise<View | Failure> =>
  runOnce({ task: 'view', ...request }, options);

/** OCR of one page, slide or image file. Never rejects. */
export const recognisePage = (
  request: OcrRequest,
  options: ViewerOptions = {},
): Promise<Recognition | Failure> => runOnce({ task: 'recognise', ...request }, options);
