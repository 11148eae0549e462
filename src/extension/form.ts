/** The extension's settings form. A field that was left empty is absent. */
export interface Form {
  url?: string;
  /** A token or a cookie. */
  secret?: string;
  feed?: string;
}

/** How the host passes on a field that was never filled in. */
const PLACEHOLDER = /^\$\{user_config\.\w+\}$/;

/** Takes the form out of the environment, so that no server code, reader or other program finds a secret there. */
export function takeForm(env: NodeJS.ProcessEnv): Form {
  function take(name: string): string | undefined {
    const value = env[name]?.trim();
    Reflect.deleteProperty(env, name);
    return value && !PLACEHOLDER.test(value) ? value : undefined;
  }
  return {
    url: take('COURSEPACK_FORM_URL'),
    secret: take('COURSEPACK_FORM_SECRET'),
    feed: take('COURSEPACK_FORM_FEED'),
  };
}

export const isFilled = (form: Form): boolean => Object.values(form).some(Boolean);
