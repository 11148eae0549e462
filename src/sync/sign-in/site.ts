import type { Settings } from '../../model/settings.ts';
import type { Credential } from '../credential.ts';
import type { Probe, Source } from '../source.ts';

/** The account that a sign-in is for. It need not be stored yet. */
export interface SignInSite {
  home: string;
  account: string;
  source: Source;
  root: string;
  settings: Settings;
  probe: Probe;
  /** Asks the school who this is, and gives the credential with its newest cookies. A refusal is a `SourceError`. */
  verify(credential: Credential): Promise<Credential>;
}
