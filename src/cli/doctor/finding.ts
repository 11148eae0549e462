/** The result of one check. A `note` is worth knowing, and a `fault` keeps something from working. */
export type Finding = { subject: string; text: string } & (
  { level: 'ok'; fix?: undefined } | { level: 'note'; fix?: string } | { level: 'fault'; fix: string }
);

/** The three ways of reporting on one subject. */
export function about(subject: string): {
  ok: (text: string) => Finding;
  note: (text: string, fix?: string) => Finding;
  fault: (text: string, fix: string) => Finding;
} {
  return {
    ok: (text) => ({ subject, level: 'ok', text }),
    note: (text, fix) => ({ subject, level: 'note', text, fix }),
    fault: (text, fix) => ({ subject, level: 'fault', text, fix }),
  };
}

/** Our own messages end with the next step. */
export function causeAndFix(message: string): [cause: string, fix: string] {
  const [, cause = message, fix = 'report it'] = /^(.*\.) ([A-Z`].*)\.$/s.exec(message) ?? [];
  return [cause, fix.charAt(0).toLowerCase() + fix.slice(1)];
}
