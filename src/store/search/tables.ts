import type { Generated } from 'kysely';

/**
 * A row of the index is numbered `document * ROWS_PER_DOCUMENT + position`, so ranking needs no join. It is prime
 * because FTS5 hashes deleted rows by a remainder: with a round number they all collide, and slow every search.
 */
export const ROWS_PER_DOCUMENT = 1_000_003;

export interface SearchTables {
  /** Stored once per digest: a file's SHA-256, or a hash of an item's own text. */
  passages: {
    digest: string;
    position: number;
    locator: string;
    page: number | null;
    ocr: number;
    text: string;
  };
  /** What is searchable now: each item's own text, and the current version of its file. */
  search_documents: { id: Generated<number>; item_id: number; digest: string; title: string };
  /** FTS5. It keeps no text, so only `rowid` can be read back. */
  search_index: { rowid: number; title: string; context: string; text: string };
  /** Words as they were spelled, for suggestions. A word may outlast its passages. */
  search_words: { word: string };
}
