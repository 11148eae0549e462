import { InvalidArgumentError } from 'commander';

/** Reads an option such as `--days 30`. */
export function wholeNumber(typed: string): number {
  if (/^\d+$/.test(typed.trim())) return Number(typed);
  throw new InvalidArgumentError('Give a whole number.');
}
