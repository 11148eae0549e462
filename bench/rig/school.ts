import { fork } from 'node:child_process';
import * as z from 'zod';
import type { Instant } from '../../src/model/when.ts';
import type { Pasted } from '../../src/sync/sign-in/pasted.ts';
import { projectFile } from './lab.ts';

export const SIZES = ['term', 'degree'] as const;
export type Size = (typeof SIZES)[number];

export const planSchema = z.object({ source: z.string(), size: z.enum(SIZES), now: z.number() });
export type Plan = z.infer<typeof planSchema>;

export type Order =
  | { do: 'open'; now: Instant }
  | { do: 'passNights'; termsAgo: number; nights: number; until: Instant }
  | { do: 'startCounting'; latency: number }
  | { do: 'traffic' };

export interface Reports {
  /** Sets the school's clock, and starts a sign-in. */
  open: { url: string; pasted: Pasted };
  passNights: object;
  startCounting: object;
  traffic: {
    requests: number;
    /** The requests that this school's contents add to the budget. */
    unavoidable: number;
    /** From the first request to the last answer. */
    networkMs: number;
  };
}

export interface School extends Plan {
  tell<Do extends Order['do']>(order: Order & { do: Do }): Promise<Reports[Do]>;
}

export async function withSchool<T>(plan: Plan, use: (school: School) => Promise<T>): Promise<T> {
  const child = fork(projectFile('bench/children/school.ts'), [JSON.stringify(plan)]);
  const report = <Report>(): Promise<Report> =>
    new Promise((resolve, reject) => {
      child.removeAllListeners('exit').once('exit', () => reject(new Error('The simulated school ended.')));
      child.once('message', (message: Report) => resolve(message));
    });
  try {
    await report();
    return await use({
      ...plan,
      tell(order) {
        child.send(order);
        return report();
      },
    });
  } finally {
    child.kill();
  }
}
