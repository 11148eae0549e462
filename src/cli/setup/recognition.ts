import type { Settings } from '../../model/settings.ts';
import { UserError } from '../../model/user-error.ts';
import { createProbe } from '../../sync/http/client.ts';
import { pastedUrl } from '../../sync/pasted-url.ts';
import { SourceError } from '../../sync/source-error.ts';
import type { Source } from '../../sync/source.ts';

const PATIENCE = 10_000;

/** A source whose link is its whole sign-in, as a calendar feed's is. */
export const isFeed = ({ signIn }: Source): boolean => Object.keys(signIn).length === 0;

/** The system behind a link, by its shape or else by asking the site. Nothing, where that leaves any doubt. */
export async function recognise(
  link: string,
  sources: Source[],
  settings: Settings,
): Promise<Source | undefined> {
  async function claimants(signal: AbortSignal): Promise<Source[]> {
    const claims = sources.map(async (source) => {
      try {
        return (await source.recognises(link, createProbe(source.http, settings, signal))) ? [source] : [];
      } catch (error) {
        if (error instanceof UserError || error instanceof SourceError) return [];
        throw error;
      }
    });
    return (await Promise.all(claims)).flat();
  }
  const only = ([first, second]: Source[]): Source | undefined => (second ? undefined : first);
  const noAnswer = new SourceError('interrupted', 'The site was not heard in time.');

  // A probe that is stopped from the start sends nothing, which leaves the link's shape to judge by.
  const bySight = await claimants(AbortSignal.abort(noAnswer));
  // A school's feed lies on the school's own host.
  const known = bySight.find(isFeed) ?? only(bySight);
  if (known) return known;

  // What is no address at all is refused here, with advice.
  pastedUrl(link);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(noAnswer), PATIENCE);
  return only(await claimants(patience.signal).finally(() => clearTimeout(timer)));
}
