import { decodeBuffer } from 'encoding-sniffer';
import type { Passage } from '../../model/passage.ts';
import { htmlToMarkdown } from '../html.ts';
import { HtmlTooLargeError } from '../html/tree.ts';
import { LIMITS } from '../limits.ts';
import { byHeading, byRange, type Block } from '../passages.ts';
import { Unreadable, type Content, type Format } from '../reading.ts';
import { readCaptions } from './captions.ts';
import { readNotebook } from './notebook.ts';

const LINES_PER_PASSAGE = 40;
const HTML_START = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)\b/i;

/** Reads any file that is text. The name counts only where the content leaves the kind open. */
export function readText(bytes: Buffer, name: string): Content & { format: Format } {
  const text = decodeBuffer(bytes, { defaultEncoding: 'utf-8' }).replace(/\r\n?/g, '\n');
  const omissions = text.includes('\ufffd')
    ? ['Some characters were lost, because the file is not in UTF-8.']
    : [];
  const isNotebook = /^\s*\{/.test(text) && /"nbformat"\s*:/.test(text) && /"cells"\s*:/.test(text);
  if (isNotebook) return { format: 'notebook', passages: readNotebook(text), omissions };
  if (HTML_START.test(text) || /\.x?html?$/i.test(name))
    return { format: 'html', passages: readHtml(text), omissions };
  const captions = readCaptions(text);
  if (captions) return { format: 'captions', passages: captions, omissions };
  const lines = text
    .slice(0, LIMITS.characters * 2)
    .trimEnd()
    .split('\n')
    .map((line, index) => ({ number: index + 1, text: line }));
  return { format: 'text', passages: byRange('line', lines, LINES_PER_PASSAGE), omissions };
}

function readHtml(html: string): Passage[] {
  try {
    return markdownSections(htmlToMarkdown(html));
  } catch (error) {
    throw error instanceof HtmlTooLargeError ? new Unreadable('too-large', error.message) : error;
  }
}

/** Splits what `htmlToMarkdown` wrote at its headings. */
function markdownSections(markdown: string): Passage[] {
  const paragraphs = markdown.match(/^(```|~~~~)\n[^]*?\n\1$|(?:^.+\n?)+/gm) ?? [];
  return byHeading(
    paragraphs.map((text): Block => {
      const heading = /^#{1,6} (.+)/.exec(text)?.[1]?.replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1');
      return { text: text.trimEnd(), heading };
    }),
  );
}
