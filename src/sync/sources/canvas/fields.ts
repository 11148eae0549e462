import type { Dates } from '../../../model/item.ts';
import { inZone, type Instant } from '../../../model/when.ts';
import { when } from '../../item-fields.ts';
import type * as wire from './wire.ts';

export function datesOf({ unlock_at, due_at, lock_at }: wire.Dates): Dates {
  return { opens: when(unlock_at), due: when(due_at), closes: when(lock_at) };
}

/** Canvas also calls "locked" what can be read but no longer answered. */
export function isLocked({ locked_for_user, lock_info }: wire.Lock): boolean {
  return locked_for_user === true && lock_info?.can_view !== true;
}

export function titleOf(...names: (string | undefined)[]): string {
  return names.map((name) => name?.trim()).find(Boolean) ?? 'Untitled';
}

export function joined(separator: string, parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

/** A comment or message under its author and time. The zone is spelled out because the text is stored. */
export function signed(
  author: string | undefined,
  at: Instant | undefined,
  zone: string | undefined,
  text: string,
): string {
  const time =
    at === undefined ? '' : ` (${inZone(at, zone ?? 'UTC').toFormat('ccc d LLL yyyy, HH:mm ZZZZ')})`;
  return `**${author ?? 'Anonymous'}**${time}: ${text}`;
}

export function attemptsOf(allowed: number | undefined): string | number | undefined {
  return allowed === -1 ? 'Unlimited' : allowed;
}

export const words = (code: string): string => code.replaceAll('_', ' ');
