/** Splits `Zoom (Physics (A1))` into `Zoom` and `Physics (A1)`. Text with no closing bracket stays whole. */
export function splitBracket(text: string, open: string, close: string): [before: string, inside?: string] {
  if (!text.endsWith(close)) return [text];
  let depth = 0;
  for (let at = text.length - 1; at > 0; at--) {
    if (text[at] === close) depth++;
    else if (text[at] === open && --depth === 0) return [text.slice(0, at).trimEnd(), text.slice(at + 1, -1)];
  }
  return [text];
}
