import { pageCount, withPdf } from '../pdf-document.ts';
import { Unreadable, type Content } from '../reading.ts';
import { rejoinWords } from '../typeset-text.ts';

const BROKEN_PART = /Invalid stream|Bad (?:block header|encoding|FCHECK)|Unknown (?:block type|compression)/;

export function readPdf(bytes: Uint8Array): Promise<Content> {
  return withPdf(bytes, async (pdf, warnings) => {
    const pages = await pageCount(pdf);
    const texts: string[] = [];
    const brokenPages: number[] = [];
    for (let page = 1; page <= pages; page++) {
      warnings.length = 0;
      const result = await pdf.getText({ partial: [page] }).catch(() => undefined);
      const text = result?.pages[0]?.text ?? '';
      texts.push(text);
      if (!result || (!text.trim() && warnings.some((warning) => BROKEN_PART.test(warning))))
        brokenPages.push(page);
    }
    if (brokenPages.length === pages) {
      throw new Unreadable(
        'damaged',
        'The PDF is damaged: none of its pages can be read. Ask for a new copy.',
      );
    }
    return {
      pages,
      passages: rejoinWords(texts).map((text, index) => ({
        locator: `page ${index + 1}`,
        page: index + 1,
        text,
      })),
      textlessPages: textlessPages(texts).filter((page) => !brokenPages.includes(page)),
      omissions: brokenPages.length > 0 ? [`These pages are damaged: ${brokenPages.join(', ')}.`] : [],
    };
  });
}

/** A scan often has a little text all the same: a page number, or the scanner's stamp on every page. */
function textlessPages(texts: string[]): number[] {
  const letters = texts.map((text) => (text.length > 200 ? text : text.replace(/\P{L}+/gu, '')));
  const isStamp = (text: string): boolean =>
    text.length < 100 &&
    (/scanned(?:by|with)/i.test(text) || (letters.length > 2 && letters.every((other) => other === text)));
  return letters.flatMap((text, index) => (text === '' || isStamp(text) ? index + 1 : []));
}
