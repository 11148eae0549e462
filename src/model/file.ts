import type { FileInfo } from './item.ts';

export const MB = 1024 * 1024;

/** Moves when the school says, in either of its ways, that the bytes may have. */
export const revisionOf = ({ revision = '', size }: FileInfo): string => `${revision} ${size ?? ''}`;

export function sizeText(bytes: number): string {
  return bytes < MB ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / MB).toFixed(1)} MB`;
}
