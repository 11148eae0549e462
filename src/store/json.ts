/** JSON text that this store wrote from a `T`. */
export type Json<T> = string & { readonly parsesAs?: T };

export function toJson<T>(value: T): Json<T> {
  return JSON.stringify(value);
}

export function fromJson<T>(text: Json<T>): T {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- it was validated on its way into the store
  return JSON.parse(text);
}
