/** Refs are row numbers, which the store never uses twice. */
export const itemRef = (id: number): string => `i${id}`;
export const courseRef = (id: number): string => `c${id}`;

/** Takes a ref as people copy it from an answer, brackets and all. */
export function parseRef(text: string): { type: 'item' | 'course'; id: number } | undefined {
  const [, letter, digits] = /^[\s[(#"'`]*([ic])(\d{1,15})[\s\])"'`.,]*$/i.exec(text) ?? [];
  return letter ? { type: letter.toLowerCase() === 'i' ? 'item' : 'course', id: Number(digits) } : undefined;
}
