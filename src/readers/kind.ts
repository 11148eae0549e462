import { strFromU8 } from 'fflate';
import { fileTypeFromBuffer } from 'file-type';
import { readFile, stat } from 'node:fs/promises';
import { entriesOf, unpack } from './archive.ts';
import { LIMITS, MB } from './limits.ts';
import { topLevelNames } from './office/compound-file.ts';
import { encrypted, Unreadable } from './reading.ts';

export type OfficeType = 'pptx' | 'docx' | 'xlsx' | 'odp' | 'odt' | 'ods' | 'odg' | 'rtf' | 'epub';

export interface OfficeKind {
  format: 'slides' | 'document' | 'spreadsheet';
  type: OfficeType;
  /** A binary file of Office 97 to 2003, which LibreOffice must first turn into `type`. */
  legacy?: 'ppt' | 'doc' | 'xls';
}

export type Kind = OfficeKind | { format: 'pdf' | 'zip' | 'image' | 'text' };

const OOXML_PARTS: [RegExp, OfficeKind][] = [
  [/^ppt\/presentation\.xml$/, { format: 'slides', type: 'pptx' }],
  [/^word\/document\d*\.xml$/, { format: 'document', type: 'docx' }],
  [/^xl\/workbook\.xml$/, { format: 'spreadsheet', type: 'xlsx' }],
];

const MIME_TYPES: [string, OfficeKind][] = [
  ['opendocument.presentation', { format: 'slides', type: 'odp' }],
  ['opendocument.text', { format: 'document', type: 'odt' }],
  ['opendocument.spreadsheet', { format: 'spreadsheet', type: 'ods' }],
  ['opendocument.graphics', { format: 'document', type: 'odg' }],
  ['epub', { format: 'document', type: 'epub' }],
];

const LEGACY_STREAMS = new Map<string, OfficeKind>([
  ['PowerPoint Document', { format: 'slides', type: 'pptx', legacy: 'ppt' }],
  ['WordDocument', { format: 'document', type: 'docx', legacy: 'doc' }],
  ['Workbook', { format: 'spreadsheet', type: 'xlsx', legacy: 'xls' }],
  ['Book', { format: 'spreadsheet', type: 'xlsx', legacy: 'xls' }],
]);

const IMAGES = new Set(['png', 'apng', 'jpg', 'gif', 'webp', 'bmp', 'tif', 'avif']);

export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

export async function bytesAt(path: string): Promise<Buffer> {
  if ((await stat(path)).size <= LIMITS.fileBytes) return readFile(path);
  throw new Unreadable('too-large', `The file is larger than ${LIMITS.fileBytes / MB} MB.`);
}

/** What the bytes are, whatever the file is called. Throws `Unreadable` for what no reader takes. */
export async function kindOf(bytes: Buffer): Promise<Kind> {
  if (bytes.length === 0) throw new Unreadable('damaged', 'The file is empty.');
  const head = bytes.toString('latin1', 0, 4096);
  if (head.startsWith('PK\x03\x04') || head.startsWith('PK\x05\x06')) return kindOfZip(bytes);
  if (head.startsWith('\xd0\xcf\x11\xe0')) return kindOfCompoundFile(bytes);
  if (head.startsWith('{\\rtf')) return { format: 'document', type: 'rtf' };
  // Some servers put a few bytes before a PDF's header, and viewers accept that.
  if (head.startsWith('%PDF-') || /%PDF-\d[^]*\d+ \d+ obj/.test(head.slice(0, 1200)))
    return { format: 'pdf' };
  // Text comes before the signatures, some of which are ordinary words: a list of "BMI" values is no bitmap.
  if (!head.includes('\0') || /^(?:\xff\xfe|\xfe\xff)/.test(head)) return { format: 'text' };
  const type = await fileTypeFromBuffer(bytes);
  if (type && IMAGES.has(type.ext)) return { format: 'image' };
  throw unsupported(type?.ext);
}

const unsupported = (extension?: string): Unreadable =>
  new Unreadable(
    'unsupported',
    `Coursepack cannot read ${extension ? `.${extension} files` : 'this kind of file'}.`,
  );

function kindOfZip(zip: Buffer): Kind {
  const names = entriesOf(zip).map(({ name }) => name);
  const ooxml = OOXML_PARTS.find(([part]) => names.some((name) => part.test(name)));
  if (ooxml) return ooxml[1];
  if (names.includes('xl/workbook.bin')) throw unsupported('xlsb');
  if (names.includes('Index/Document.iwa')) throw unsupported('key, .pages or .numbers');
  if (isEncryptedZip(zip)) throw encrypted();
  const { mimetype } = unpack(zip, (name) => name === 'mimetype');
  return (
    MIME_TYPES.find(([mime]) => mimetype && strFromU8(mimetype).includes(mime))?.[1] ?? { format: 'zip' }
  );
}

/** By the flag on the last entry of the zip's directory that has content: folders are never encrypted. */
function isEncryptedZip(zip: Buffer): boolean {
  const ENTRY = 'PK\x01\x02';
  let at = zip.lastIndexOf(ENTRY);
  while (at > 0 && zip.readUInt32LE(at + 24) === 0) at = zip.lastIndexOf(ENTRY, at - 1);
  return at > 0 && (zip.readUInt16LE(at + 8) & 1) === 1;
}

function kindOfCompoundFile(file: Buffer): Kind {
  const names = topLevelNames(file);
  if (names.some((name) => /^Encrypted(?:Package|Summary)$/.test(name))) throw encrypted();
  const kind = [...LEGACY_STREAMS].find(([stream]) => names.includes(stream))?.[1];
  if (!kind) throw unsupported();
  return kind;
}
