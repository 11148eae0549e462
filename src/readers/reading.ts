import type { Passage } from '../model/passage.ts';
import { messageOf } from '../model/user-error.ts';

/** Raise a format's number when its reader improves: stored files of that format are then read again. */
const READER_VERSIONS = {
  pdf: 1,
  slides: 1,
  document: 1,
  spreadsheet: 1,
  notebook: 1,
  html: 1,
  text: 1,
  captions: 1,
  zip: 1,
  image: 1,
  unknown: 1,
};

export type Format = keyof typeof READER_VERSIONS;

export type Problem =
  | 'encrypted'
  | 'damaged'
  | 'unsupported'
  | 'too-large'
  | 'timed-out'
  | 'needs-libreoffice'
  | 'no-such-page'
  /** The fault lies with this computer, not with the file: try again another time. */
  | 'unavailable';

export interface Failure {
  state: 'failed';
  problem: Problem;
  /** A sentence or two for the student: the cause, and the next step where there is one. */
  reason: string;
}

export interface Content {
  /** In reading order. A long page or section is several passages in a row under one locator. */
  passages: Passage[];
  /** How many pages or slides there are, those without text included. */
  pages?: number;
  /** Pages without text of their own, for OCR. An image file is page 1. */
  textlessPages?: number[];
  /** One sentence for each part of the file that was not read. */
  omissions?: string[];
}

export type Reading = (({ state: 'read' } & Content) | Failure) & {
  format: Format;
  /** Store this with the result. While it is among `currentReaders`, the same bytes need no second reading. */
  reader: string;
};

/** A file to read. Only its content decides the format; the name tells kinds of plain text apart. */
export interface FileToRead {
  path: string;
  name: string;
}

const WITHOUT_LIBREOFFICE = ' without LibreOffice';

export const readerOf = (format: Format, { missedLibreOffice = false } = {}): string =>
  `${format} ${READER_VERSIONS[format]}${missedLibreOffice ? WITHOUT_LIBREOFFICE : ''}`;

export const missedLibreOffice = ({ reader }: Reading): boolean => reader.endsWith(WITHOUT_LIBREOFFICE);

/** The values of `Reading.reader` that a new reading would not improve on. */
export function currentReaders({ hasLibreOffice }: { hasLibreOffice: boolean }): string[] {
  const readers = Object.entries(READER_VERSIONS).map(([format, version]) => `${format} ${version}`);
  return hasLibreOffice ? readers : readers.flatMap((reader) => [reader, reader + WITHOUT_LIBREOFFICE]);
}

export class Unreadable extends Error {
  readonly problem: Problem;

  constructor(problem: Problem, reason: string) {
    super(reason);
    this.problem = problem;
  }
}

export const encrypted = (): Unreadable =>
  new Unreadable(
    'encrypted',
    'The file is protected by a password. Save a copy without one, and import that.',
  );

export const failure = (problem: Problem, reason: string): Failure => ({ state: 'failed', problem, reason });

/** Whatever a parser throws is blamed on the file, unless the operating system or the installation is the cause. */
export function failureOf(error: unknown): Failure {
  if (error instanceof Unreadable) return failure(error.problem, error.message);
  const cause = messageOf(error).replace(/\s+/g, ' ').slice(0, 200).replace(/\.$/, '');
  const isLocal =
    error instanceof Error &&
    ('syscall' in error || ('code' in error && /MODULE_NOT_FOUND/.test(String(error.code))));
  return isLocal
    ? failure('unavailable', `The file could not be opened on this computer (${cause}).`)
    : failure('damaged', `The file is damaged (${cause}).`);
}
