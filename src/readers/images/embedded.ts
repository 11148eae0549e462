import { posix } from 'node:path';
import { unpack } from '../archive.ts';
import type { OfficeKind } from '../kind.ts';
import { ContentWriter } from '../office/content.ts';
import { parsePackage, slideCount } from '../office/package.ts';
import { Unreadable } from '../reading.ts';
import { checkPage } from './canvas.ts';

/** The picture that the text calls `[Picture N]`: counted on each slide of a deck, and right through a document. */
export async function embeddedPicture(
  bytes: Buffer,
  { format, type }: OfficeKind,
  { page, picture }: { page: number; picture: number },
): Promise<Uint8Array> {
  if (format === 'slides') checkPage('slide', page, slideCount(bytes));
  const tree = await parsePackage(bytes, type);
  const writer = new ContentWriter(tree);
  writer.blocks(tree.content.filter((node) => node.type !== 'slide' || node.metadata?.slideNumber === page));
  checkPage('picture', picture, writer.pictures.length);
  const name = writer.pictures[picture - 1];
  const [packed] =
    type === 'rtf' ? [] : Object.values(unpack(bytes, (path) => posix.basename(path) === name));
  const inline = tree.attachments.find((attachment) => attachment.name === name)?.data;
  const image = packed ?? (inline && Buffer.from(inline, 'base64'));
  if (!image) throw new Unreadable('unsupported', 'That picture is only linked, and is not in the file.');
  return image;
}
