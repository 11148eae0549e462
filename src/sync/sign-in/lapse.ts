import type { Instant } from '../../model/when.ts';
import type { Credential } from '../credential.ts';
import type { Source } from '../source.ts';

/** The same credential, or only its feed once the sign-in is older than the source allows. */
export function withoutLapsed(
  { signIn }: Pick<Source, 'signIn'>,
  credential: Credential,
  now: Instant,
): Credential {
  const { signedInAt, feedUrl } = credential;
  const lapsed = signedInAt !== undefined && now - signedInAt > (signIn.maxAge ?? Infinity);
  return lapsed ? { feedUrl } : credential;
}
