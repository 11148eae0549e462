import { UserError } from '../model/user-error.ts';

export function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
}

/** A link as people paste it: perhaps in quotes or brackets, with no scheme, or as `webcal://` or `http://`. */
export function pastedUrl(pasted: string): URL {
  const text = pasted.replace(/^[\s"'<“‘]+|[\s"'>”’]+$/g, '').replace(/^webcals?:/i, 'https:');
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text);
  const address = hasScheme ? text : `https://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || !(url.hostname.includes('.') || isLoopback(url))) {
    throw new UserError(
      "That is not a web address. Copy one from your browser's address bar on the school's site.",
    );
  }
  // Credentials never travel in the clear, and every school that answers on http also answers on https.
  if (!isLoopback(url)) url.protocol = 'https:';
  url.username = url.password = '';
  return url;
}
