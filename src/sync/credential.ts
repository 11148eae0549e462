import * as z from 'zod';

/** Everything secret about an account. It is kept apart from the store and never logged. */
export const credentialSchema = z.object({
  token: z.string().optional(),
  /** The school's own cookies, each as a `Set-Cookie` line or a bare `name=value`. */
  cookies: z.array(z.string()).optional(),
  /** Some schools tie a sign-in to the browser that made it. */
  userAgent: z.string().optional(),
  feedUrl: z.string().optional(),
  /** When the student signed in. */
  signedInAt: z.number().optional(),
});
export type Credential = z.infer<typeof credentialSchema>;
