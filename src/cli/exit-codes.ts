import type { Outcome } from '../model/run.ts';

export const EXIT: Record<Outcome | 'usage', number> = {
  complete: 0,
  failed: 1,
  usage: 2,
  partial: 3,
  'sign-in-needed': 4,
};
