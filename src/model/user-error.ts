/** A mistake or a state that the person can mend. The message names the cause and the next step. */
export class UserError extends Error {
  override name = 'UserError';
}

/** A command or tool was called wrongly. */
export class UsageError extends UserError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
