import type { Migration } from 'kysely';
import { up as coursesAndItems } from './001-courses-and-items.ts';
import { up as search } from './002-search.ts';
import { up as files } from './003-files.ts';
import { up as mentions } from './004-mentions.ts';
import { up as listsStamp } from './005-lists-stamp.ts';

/** Append only. A store's `user_version` is the number of these that it has had. */
export const MIGRATIONS: Migration['up'][] = [coursesAndItems, search, files, mentions, listsStamp];
