/** Lets several scopes share one read: the first call for a key starts it, and later ones get the same promise. */
export function once<T>(read: () => Promise<T>): () => Promise<T>;
export function once<K, T>(read: (key: K) => Promise<T>): (key: K) => Promise<T>;
export function once<K, T>(read: (key: K) => Promise<T>): (key: K) => Promise<T> {
  const started = new Map<K, Promise<T>>();
  return (key) => {
    const result = started.get(key) ?? read(key);
    started.set(key, result);
    return result;
  };
}

/** Lets callers that overlap share one read, while a later caller gets a fresh one. */
export function shared<T>(read: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  return () => (running ??= read().finally(() => (running = undefined)));
}
