import { bytesAt, kindOf, type OfficeKind } from '../kind.ts';
import type { Workshop } from '../libreoffice.ts';
import { withPdf } from '../pdf-document.ts';
import { Unreadable } from '../reading.ts';
import { checkPage, drawPage, fitted, loadCanvas, VIEW_PIXELS, type Picture } from './canvas.ts';

export interface ViewRequest {
  path: string;
  /** The page or slide, from 1. By default the first. */
  page?: number;
  /** An embedded picture in place of the whole page, by its number in the text. */
  picture?: number;
  /** Where converted decks are kept. It may be deleted at any time. */
  cacheFolder: string;
}

export interface View extends Picture {
  state: 'drawn';
  /** How many pages or slides the file has, when a whole one was drawn. */
  pages?: number;
}

export async function view(request: ViewRequest, workshop: Workshop): Promise<View> {
  const { path, page = 1, picture, cacheFolder } = request;
  const bytes = await bytesAt(path);
  const kind = await kindOf(bytes);
  if (kind.format === 'image') {
    checkPage('page', page, 1);
    return { state: 'drawn', ...(await fitted(bytes)), pages: 1 };
  }
  if (kind.format === 'pdf') {
    return picture === undefined
      ? viewPage(bytes, page)
      : { state: 'drawn', ...(await fitted(await pdfPicture(bytes, page, picture))) };
  }
  if ('type' in kind && picture !== undefined) {
    return {
      state: 'drawn',
      ...(await fitted(await officePicture(bytes, kind, { page, picture }, workshop))),
    };
  }
  if (kind.format !== 'slides') {
    throw new Unreadable(
      'unsupported',
      'Only PDF pages, slides and pictures can be shown. Read this file as text.',
    );
  }
  const { deckAsPdf } = await import('./deck.ts');
  return viewPage(await deckAsPdf(bytes, kind, cacheFolder, workshop), page);
}

async function viewPage(pdf: Buffer, page: number): Promise<View> {
  const { png, pages } = await drawPage(pdf, page, VIEW_PIXELS);
  return { state: 'drawn', ...(await fitted(png)), pages };
}

async function officePicture(
  bytes: Buffer,
  kind: OfficeKind,
  place: { page: number; picture: number },
  workshop: Workshop,
): Promise<Uint8Array> {
  const [{ embeddedPicture }, { modernised }] = await Promise.all([
    import('./embedded.ts'),
    import('../office/package.ts'),
  ]);
  return embeddedPicture(await modernised(bytes, kind, workshop), kind, place);
}

async function pdfPicture(bytes: Buffer, page: number, picture: number): Promise<Uint8Array> {
  await loadCanvas();
  return withPdf(bytes, async (pdf) => {
    const { total, pages } = await pdf.getImage({ partial: [page], imageDataUrl: false });
    checkPage('page', page, total);
    const images = pages[0]?.images ?? [];
    checkPage('picture', picture, images.length);
    return images[picture - 1]?.data ?? new Uint8Array();
  });
}
