import type { Canvas } from '@napi-rs/canvas';
import { fileTypeFromBuffer } from 'file-type';
import { asBuffer } from '../kind.ts';
import { pageCount, withPdf } from '../pdf-document.ts';
import { Unreadable } from '../reading.ts';

export interface Picture {
  mimeType: 'image/png' | 'image/jpeg';
  base64: string;
}

/** Under 700 KB once it is written in base64. */
const MAX_BYTES = 510_000;
/** Models scale anything larger down. */
export const VIEW_PIXELS = 1_400_000;

export const loadCanvas = (): Promise<typeof import('@napi-rs/canvas')> =>
  import('@napi-rs/canvas').catch(() => {
    const reason =
      'Pages cannot be drawn here, because this program allows no native add-ons. Their text can be read.';
    throw new Unreadable('unavailable', reason);
  });

export function checkPage(unit: string, page: number, count: number): void {
  if (Number.isInteger(page) && page >= 1 && page <= count) return;
  throw new Unreadable(
    'no-such-page',
    `There is no ${unit} ${page}: ${count ? `the last is ${count}` : 'there are none'}.`,
  );
}

/** A PDF page as a PNG of about so many pixels, whatever its paper size. */
export async function drawPage(
  bytes: Uint8Array,
  page: number,
  pixels: number,
): Promise<{ png: Uint8Array; pages: number }> {
  await loadCanvas();
  return withPdf(bytes, async (pdf) => {
    const pages = await pageCount(pdf);
    checkPage('page', page, pages);
    const [size] = (await pdf.getInfo({ partial: [page], parsePageInfo: true })).pages;
    const scale = size && Math.sqrt(pixels / (size.width * size.height));
    const [drawn] = (await pdf.getScreenshot({ partial: [page], scale, imageDataUrl: false })).pages;
    if (!drawn) throw new Error('the page could not be drawn');
    return { png: drawn.data, pages };
  });
}

/** The image on white, since much line art is black on nothing. `scaleFor` is given its number of pixels. */
export async function redraw(bytes: Uint8Array, scaleFor: (pixels: number) => number): Promise<Canvas> {
  const { createCanvas, loadImage } = await loadCanvas();
  const image = await loadImage(asBuffer(bytes)).catch(() => {
    throw new Unreadable(
      'unsupported',
      'The picture is damaged, or in a format that cannot be drawn, such as EMF or TIFF.',
    );
  });
  const scale = scaleFor(image.width * image.height);
  const canvas = createCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

const pictureOf = (mimeType: Picture['mimeType'], bytes: Uint8Array): Picture => ({
  mimeType,
  base64: asBuffer(bytes).toString('base64'),
});

/** Any image as one that fits in an answer: PNG where that is small enough, else JPEG, then fewer pixels. */
export async function fitted(bytes: Uint8Array, maxPixels = VIEW_PIXELS * 1.01): Promise<Picture> {
  let canvas: Canvas;
  try {
    canvas = await redraw(bytes, (pixels) => Math.min(1, Math.sqrt(maxPixels / pixels)));
  } catch (error) {
    // Without a canvas, a picture that already fits can still be passed on.
    const mime = (await fileTypeFromBuffer(bytes))?.mime;
    const hasNoCanvas = error instanceof Unreadable && error.problem === 'unavailable';
    if (hasNoCanvas && bytes.length <= MAX_BYTES && (mime === 'image/png' || mime === 'image/jpeg')) {
      return pictureOf(mime, bytes);
    }
    throw error;
  }
  const png = canvas.encodeSync('png');
  if (png.length <= MAX_BYTES) return pictureOf('image/png', png);
  for (const quality of [85, 65]) {
    const jpeg = canvas.encodeSync('jpeg', quality);
    if (jpeg.length <= MAX_BYTES) return pictureOf('image/jpeg', jpeg);
  }
  return fitted(bytes, (canvas.width * canvas.height) / 2);
}
