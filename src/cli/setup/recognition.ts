import type { Settings } from '../../model/settings.ts';
import { UserError } from '../../model/user-error.ts';
import { createProbe } from '../../sync/http/client.ts';
import { pastedUrl } from '../../sync/pasted-url.ts';
import { SourceError } from '../../sync/source-error.ts';
import type { Source } from '../../sync/source.ts';

const PATIENCE = 15_000;

/** A source whose link is its whole sign-in, as a calendar feed's is. */
export const isFeed = ({ signIn }: Source): boolean => Object.keys(signIn).length === 0;

/** The system behind a link, by its shape or else by asking the site. Nothing, where neither tells. */
export async function recognise(
  link: string,
  sources: Source[],
  settings: Settings,
  onAsking?: () => void,
): Promise<Source | undefined> {
  async function claims(source: Source, signal: AbortSignal): Promise<boolean> {
    try {
      return await source.recognises(link, createProbe(source.http, settings, signal));
    } catch (error) {
      if (error instanceof UserError || error instanceof SourceError) return false;
      throw error;
    }
  }
  const noAnswer = new SourceError('interrupted', 'The site did not answer in time.');

  // A probe that is stopped from the start sends nothing, which leaves the link's shape to judge by.
  const verdicts = await Promise.all(sources.map((source) => claims(source, AbortSignal.abort(noAnswer))));
  const bySight = sources.filter((_, index) => verdicts[index]);
  // A school's feed lies on the school's own host, so it has two claimants. Any other two leave it open.
  if (bySight.length > 1) return bySight.find(isFeed);
  if (bySight.length === 1) return bySight[0];

  // What is no address at all is refused here, with advice.
  pastedUrl(link);
  onAsking?.();
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(noAnswer), PATIENCE);
  try {
    // One at a time, so that a school gets no more requests meant for other systems than it must.
    for (const source of sources) if (await claims(source, patience.signal)) return source;
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
