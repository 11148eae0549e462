/** `quick` reads only dates, grades and news; `deep` also rereads what is normally taken on trust. */
export type Depth = 'quick' | 'normal' | 'deep';

/** How a sync went, best first. */
export const OUTCOMES = ['complete', 'partial', 'failed', 'sign-in-needed'] as const;
export type Outcome = (typeof OUTCOMES)[number];
