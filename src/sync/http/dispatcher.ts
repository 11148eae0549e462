import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import type { Settings } from '../../model/settings.ts';
import { messageOf, UserError } from '../../model/user-error.ts';
import { isLoopback } from '../pasted-url.ts';

/** The connections to one origin, with its timeouts, proxy and trusted certificates. */
export function dispatcherFor(url: URL, settings: Settings['sync'], certificates: string[]): Dispatcher {
  const timeout = settings.timeoutSeconds * 1000;
  const extra = settings.caFile ? [...certificates, readCertificates(settings.caFile)] : certificates;
  const tls = extra.length > 0 ? { ca: [...rootCertificates, ...extra] } : {};
  const options = { headersTimeout: timeout, bodyTimeout: timeout, connect: { timeout, ...tls } };
  return isLoopback(url)
    ? new Agent(options)
    : new EnvHttpProxyAgent({ ...options, httpsProxy: settings.proxy, requestTls: tls });
}

function readCertificates(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new UserError(`The setting sync.caFile names a file that cannot be read: ${messageOf(error)}`);
  }
}
