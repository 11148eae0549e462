import type { Section } from './section.ts';

const LINE = /\S.{0,83}(?=\s|$)|\S{84}/g;
const MOST_LINES = 39;

function literal(text: string): string {
  if (/[^ -~\xa0-\xff]/.test(text))
    throw new Error(`The built-in PDF fonts have only Latin-1 letters: ${text}`);
  return `(${text.replace(/[\\()]/g, '\\$&')})`;
}

function pageContent({ title, text }: Section): string {
  const lines = text.split('\n').flatMap((paragraph) => ['', ...(paragraph.match(LINE) ?? [])]);
  if (lines.length > MOST_LINES) throw new Error(`"${title}" does not fit on one PDF page.`);
  const body = lines.map((line) => (line ? `${literal(line)} '` : 'T*')).join('\n');
  return `BT /Bold 16 Tf 72 720 Td 16 TL ${literal(title)} Tj /Plain 11 Tf\n${body}\nET`;
}

const font = (name: string): string =>
  `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`;

/** A PDF with a text layer, and one page for each section. */
export function pdf(pages: Section[]): Uint8Array {
  const pageObject = (index: number): number => 5 + index * 2;
  const kids = pages.map((_, index) => `${pageObject(index)} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} /MediaBox [0 0 612 792] /Resources << /Font << /Plain 3 0 R /Bold 4 0 R >> >> >>`,
    font('Helvetica'),
    font('Helvetica-Bold'),
    ...pages
      .map(pageContent)
      .flatMap((content, index) => [
        `<< /Type /Page /Parent 2 0 R /Contents ${pageObject(index) + 1} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ]),
  ];

  // In Latin-1 a character is a byte, so lengths are offsets.
  let body = '%PDF-1.4\n%\xe2\xe3\xcf\xd3\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + table + trailer, 'latin1');
}
