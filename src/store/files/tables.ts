import type { Generated } from 'kysely';
import type { ProblemCode } from '../../model/listing.ts';
import type { Instant } from '../../model/when.ts';
import type { Json } from '../json.ts';

export interface FileTables {
  contents: ContentsTable;
  downloads: DownloadsTable;
}

/** One distinct file, however many items and versions have it. Its text is in `passages`. */
export interface ContentsTable {
  sha256: string;
  size: number;
  /** The first name that it came under, which tells kinds of plain text apart. */
  name: string;
  added_at: Instant;
  /** 0 once its bytes have been pruned. */
  kept: 0 | 1;
  /** Null until it has been read. */
  reader: string | null;
  format: string | null;
  /** Why it could not be read, as a code and in words. */
  problem: string | null;
  reason: string | null;
  pages: number | null;
  /** The pages without text of their own. OCR takes them in order, and has `scans_left` to go. */
  scans: Generated<Json<number[]>>;
  scans_left: Generated<number>;
  /** Those that OCR has used. */
  languages: string | null;
  omissions: Generated<Json<string[]>>;
}

/** The last attempt at one item's file. */
export interface DownloadsTable {
  item_id: number;
  /** What `revisionOf` gave at the time. */
  revision: string;
  /** Set while the store lacks the bytes of that revision. `excluded` is by a setting. */
  problem_code: ProblemCode | 'excluded' | null;
  problem_cause: string | null;
  checked_run: number;
  checked_at: Instant;
  served: Json<Served>;
}

/** What the school said of a file when it sent it. */
export interface Served {
  name?: string;
  mediaType?: string;
  /** Of a download that was cut off for its size, as much as had come. */
  size?: number;
  etag?: string;
  lastModified?: string;
}
