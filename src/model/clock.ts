import { UserError } from './user-error.ts';
import type { Instant } from './when.ts';

export type Clock = () => Instant;

/** COURSEPACK_NOW sets the clock, so that recordings of a school can be replayed at their own date. */
export const systemClock: Clock = () => {
  const set = process.env.COURSEPACK_NOW;
  const now = set ? Date.parse(set) : Date.now();
  if (Number.isNaN(now)) throw new UserError('COURSEPACK_NOW must be a time such as 2027-01-04T17:00:00Z.');
  return now;
};
