import { asBuffer, bytesAt, kindOf, type Kind } from './kind.ts';
import type { Workshop } from './libreoffice.ts';
import { LIMITS } from './limits.ts';
import { finished } from './passages.ts';
import { failureOf, readerOf, type Content, type FileToRead, type Format, type Reading } from './reading.ts';

/** What the readers of one file share, down through the archives within it. */
export interface Allowance {
  depth: number;
  unpackedBytes: number;
  missedLibreOffice: boolean;
}

/** Reads a file in this thread, with no limit on time or memory. Everything else goes through the pool. */
export async function readDocument(file: FileToRead, workshop: Workshop): Promise<Reading> {
  const allowance = { depth: LIMITS.zipDepth, unpackedBytes: LIMITS.unpackedBytes, missedLibreOffice: false };

  async function read(load: () => Promise<Uint8Array>, name: string): Promise<Reading> {
    let format: Format = 'unknown';
    try {
      const bytes = asBuffer(await load());
      const kind = await kindOf(bytes);
      format = kind.format;
      const content = await contentOf(bytes, name, kind);
      format = content.format ?? format;
      return { state: 'read', ...finished(content), format, reader: readerOf(format, allowance) };
    } catch (error) {
      const failure = failureOf(error);
      if (failure.problem === 'needs-libreoffice') allowance.missedLibreOffice = true;
      return { ...failure, format, reader: readerOf(format, allowance) };
    }
  }

  async function contentOf(bytes: Buffer, name: string, kind: Kind): Promise<Content & { format?: Format }> {
    switch (kind.format) {
      case 'image':
        return { passages: [], pages: 1, textlessPages: [1] };
      case 'pdf':
        return (await import('./formats/pdf.ts')).readPdf(bytes);
      case 'text':
        return (await import('./formats/text.ts')).readText(bytes, name);
      case 'zip':
        return (await import('./formats/zip.ts')).readZip(bytes, allowance, (member, path) =>
          read(() => Promise.resolve(member), path),
        );
      default:
        return (await import('./formats/office.ts')).readOffice(bytes, kind, workshop);
    }
  }

  return read(() => bytesAt(file.path), file.name);
}
