import { MB } from '../../model/file.ts';
import type { Settings } from '../../model/settings.ts';
import type { Served } from '../../store/files/tables.ts';

const MEDIA_NAME =
  /\.(?:mp[34]|m4[abv]|mov|avi|mkv|webm|wm[av]|flv|mpe?g|3gp|wav|og[agv]|opus|flac|aac|aiff?)$/i;

/** Servers take TypeScript source for a video stream. */
const isMedia = ({ name = '', mediaType = '' }: Served): boolean =>
  MEDIA_NAME.test(name) || (/^(?:audio|video)\//i.test(mediaType) && !/\.[cm]?ts$/i.test(name));

/** Why the settings leave a file out, judged by as much as is known of it. */
export function exclusionOf(file: Served, { files, sync }: Settings): string | undefined {
  if (!files.download) return 'The setting files.download is off.';
  if (sync.skip.includes('files')) return 'The setting sync.skip leaves files out.';
  return limitPassed(file, files);
}

/** The limits that hold for imported files too. */
export function limitPassed(file: Served, files: Settings['files']): string | undefined {
  if (!files.media && isMedia(file)) return 'Audio and video are left out (files.media).';
  if ((file.size ?? 0) > files.maxFileMb * MB)
    return `The limit for one file is ${files.maxFileMb} MB (files.maxFileMb).`;
  return undefined;
}

export const capReached = ({ files }: Settings): string =>
  `The stored files have reached their cap of ${files.maxTotalMb} MB (files.maxTotalMb).`;
