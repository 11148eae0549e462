const SECRET_NAME =
  /^(?:.*(?:token|verifier|signature|secret|password)|sess(?:ion_?)?(?:key|id)|jsessionid|d2lsessionval|_csrf|api_?key|jwt|sig|hmac|location|expires|policy|key-pair-id|awsaccesskeyid|(?:x-amz-|x-goog-|oauth_).*)$/i;

function isSecret(parameter: string): boolean {
  // A redirector carries a whole address, with its secrets, in one parameter.
  return [...new URLSearchParams(parameter)].some(([name, value]) =>
    `${name}=${value}`
      .split(/[?&]/)
      .some((pair) => pair.includes('=') && SECRET_NAME.test(pair.split('=')[0] ?? '')),
  );
}

function withoutSecretParameters(part: string): string {
  const kept = part
    .slice(1)
    .split('&')
    .filter((parameter) => !isSecret(parameter))
    .join('&');
  return kept && part.charAt(0) + kept;
}

/** Removes credentials and signatures from an address, and leaves the rest spelt as it was. */
export const withoutSecrets = (address: string): string =>
  address
    .replace(/^(https?:\/\/)[^/?#]*@/i, '$1')
    .replace(/;jsessionid=[^/?#]*/i, '')
    .replace(/[?#][^#]*/g, withoutSecretParameters);

/** People also paste signed addresses as plain text. */
export const withoutPastedSecrets = (text: string): string =>
  text.replace(/https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]']/gi, withoutSecrets);
