export const MB = 1024 * 1024;

/** What one file may cost. docs/file-formats.md states these. */
export const LIMITS = {
  fileBytes: 250 * MB,
  unpackedBytes: 200 * MB,
  zipEntries: 20_000,
  zipDepth: 2,
  /** About 2,000 printed pages. */
  characters: 5_000_000,
  seconds: 120,
  /** For all the files being read at one time. */
  memoryMb: 640,
};
