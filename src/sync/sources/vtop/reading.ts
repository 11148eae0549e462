import { createHash } from 'node:crypto';
import type { Observation } from '../../../model/item.ts';
import type { Problem } from '../../../model/listing.ts';
import { hasCode, SourceError } from '../../source-error.ts';
import type { SourceContext } from '../../source.ts';
import type { Campus } from './campuses.ts';
import type { Session } from './session.ts';

/** What every scope of one run reads through. */
export interface Reading extends SourceContext {
  session: Session;
  /** Undefined on a host that is none of the four. */
  campus?: Campus['name'];
}

/** A key for a record that VTOP gives no id. */
export function keyFrom(kind: string, ...fields: (string | undefined)[]): string {
  return `${kind}:${createHash('sha256').update(JSON.stringify(fields)).digest('hex').slice(0, 16)}`;
}

/** Keys are made from titles, and a teacher may use one title twice. */
export function withDistinctKeys(items: Observation[]): Observation[] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const count = (seen.get(item.key) ?? 0) + 1;
    seen.set(item.key, count);
    return count === 1 ? item : { ...item, key: `${item.key}#${count}` };
  });
}

/** For a page that campuses serve in different ways. If both fail, the first one's failure is the one to tell. */
export async function either<T>(usual: () => Promise<T>, other: () => Promise<T>): Promise<T> {
  try {
    return await usual();
  } catch (error) {
    if (!isPageFault(error)) throw error;
    return other().catch((second: unknown) => {
      throw isPageFault(second) ? error : second;
    });
  }
}

const isPageFault = (error: unknown): boolean => hasCode(error, 'closed', 'school-error', 'unrecognised');

export function failWith({ code, cause }: Problem): never {
  throw new SourceError(code, cause);
}

/** Plain text as Markdown that shows just that text. */
export function asMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<]|^[#>+-]/g, '\\$&');
}
