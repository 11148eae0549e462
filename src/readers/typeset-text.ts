/** TeX's older fonts draw an accent as a sign of its own, before the letter. */
const LOOSE_ACCENT = /([´¨˜ˆˇ])([aeiouıcnsyzr])/gi;
const COMBINING = new Map(
  Object.entries({ '´': '\u0301', '¨': '\u0308', '˜': '\u0303', ˆ: '\u0302', ˇ: '\u030c' }),
);
const BROKEN_WORD = /-\n(?<=(\p{L}{2,30})-\n)(\p{Ll}+)/gu;
/** Chinese and Japanese wrap in the middle of words. A short line ended on purpose. */
const WRAPPED_IDEOGRAPHS = /\n(?=[\u3040-\u30ff\u4e00-\u9fff])(?<=.{25}[\u3040-\u30ff\u4e00-\u9fff]\n)/g;

/** Undoes what typesetting did to the words on a document's pages, so that they can be searched. */
export function rejoinWords(pages: string[]): string[] {
  let vocabulary: Set<string> | undefined;
  const isUsed = (word: string): boolean =>
    (vocabulary ??= new Set(
      pages
        .join(' ')
        .toLowerCase()
        .match(/\p{L}+(?:-\p{L}+)?/gu),
    )).has(word.toLowerCase());

  return pages.map((page) =>
    page
      .replace(BROKEN_WORD, (_, start: string, end: string) => (isUsed(`${start}-${end}`) ? `-${end}` : end))
      .replace(WRAPPED_IDEOGRAPHS, '')
      .replace(LOOSE_ACCENT, (whole, accent: string, letter: string) =>
        // People also type ´ for an apostrophe.
        accent === '´' && /^[sr]$/.test(letter)
          ? whole
          : (letter.replace('ı', 'i') + (COMBINING.get(accent) ?? '')).normalize(),
      ),
  );
}
