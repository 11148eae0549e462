import { strFromU8, strToU8, zipSync, type Unzipped } from 'fflate';
import { parseOffice, type OfficeParserAST } from 'officeparser';
import * as z from 'zod';
import { entriesOf, unpack } from '../archive.ts';
import { asBuffer, type OfficeKind, type OfficeType } from '../kind.ts';
import { convert, type Workshop } from '../libreoffice.ts';
import { LIMITS } from '../limits.ts';
import { encrypted, Unreadable } from '../reading.ts';
import { spellOutTableEquations } from './equations.ts';

const MEDIA = /(?:^|\/)(?:media|Pictures|Media|embeddings|fonts)\/[^/]+$/;
export const SLIDE = /^ppt\/slides\/[^/]+\.xml$/;

export const repack = (parts: Unzipped): Buffer => asBuffer(zipSync(parts, { level: 0 }));

export function editParts(parts: Unzipped, names: RegExp, edit: (xml: string) => string): void {
  for (const [name, bytes] of Object.entries(parts)) {
    if (names.test(name)) parts[name] = strToU8(edit(strFromU8(bytes)));
  }
}

export const modernised = async (
  bytes: Buffer,
  { legacy, type }: OfficeKind,
  workshop: Workshop,
): Promise<Buffer> => (legacy ? convert(bytes, { from: legacy, to: type }, workshop) : bytes);

const FORMULA_CELL =
  /<table:table-cell [^>]*?table:formula="(?:\w+:)?([^"]*)"[^>]*(?<!\/)>[^]*?(?=<\/table:table-cell>)/g;

/** The parser drops OpenDocument formulas, so each is added to its cell's text, with `[.A1:.B2]` as `A1:B2`. */
const spellOutFormulas = (content: string): string =>
  content.replace(FORMULA_CELL, (cell, formula: string) => {
    const plain = formula.replace(/\[([^[\]]*\.[^[\]]*)\]/g, (_, range: string) =>
      range.replace(/(^|:)\./g, '$1'),
    );
    return `${cell}<text:p>(${plain})</text:p>`;
  });

/** The package with its pictures and videos emptied. They are most of its size, and the text needs only their names. */
function textOnly(zip: Buffer): Buffer {
  const parts = unpack(zip, (name) => !MEDIA.test(name));
  for (const { name } of entriesOf(zip)) parts[name] ??= new Uint8Array(1);
  editParts(parts, SLIDE, spellOutTableEquations);
  editParts(parts, /^content\.xml$/, spellOutFormulas);
  return repack(parts);
}

export async function parsePackage(bytes: Buffer, type: OfficeType): Promise<OfficeParserAST> {
  try {
    return await parseOffice(type === 'rtf' ? bytes : textOnly(bytes), {
      fileType: type,
      allowRemoteAssets: false,
      extractAttachments: true,
      ignoreSlideMasters: true,
      decompressionLimits: { maxUncompressedBytes: LIMITS.unpackedBytes, maxZipEntries: LIMITS.zipEntries },
    });
  } catch (error) {
    const code =
      z.object({ officeIssue: z.object({ code: z.string() }) }).safeParse(error).data?.officeIssue.code ?? '';
    if (/PASSWORD|DECRYPTION/.test(code)) throw encrypted();
    if (code.endsWith('_EXCEEDED'))
      throw new Unreadable('too-large', 'The file has too many parts or cells to read.');
    throw error;
  }
}

/** The parser leaves out empty slides, so they are counted here. */
export function slideCount(deck: Buffer): number {
  const [index] = Object.values(
    unpack(deck, (name) => name === 'ppt/presentation.xml' || name === 'content.xml'),
  );
  return (index && strFromU8(index).match(/<(?:p:sldId|draw:page)[ >/]/g)?.length) ?? 0;
}
