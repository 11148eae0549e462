import { escapeHtml } from '../../markup.ts';
import { officePackage, SCHEMAS } from './office-package.ts';
import type { Section } from './section.ts';

const NAMESPACE = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"`;

const STYLES = `<w:styles ${NAMESPACE}>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:pPr><w:spacing w:after="160"/></w:pPr></w:style>
<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:pPr><w:keepNext/><w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:b/><w:sz w:val="32"/></w:rPr></w:style>
</w:styles>`;

const paragraph = (text: string, style: string): string =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t xml:space="preserve">${escapeHtml(text)}</w:t></w:r></w:p>`;

/** A Word document with a heading over each section. */
export function docx(sections: Section[]): Uint8Array {
  const body = sections.flatMap(({ title, text }) => [
    paragraph(title, 'Heading1'),
    ...text.split('\n').map((line) => paragraph(line, 'Normal')),
  ]);
  return officePackage(
    {
      path: 'word/document.xml',
      type: 'wordprocessingml.document.main',
      xml: `<w:document ${NAMESPACE}><w:body>${body.join('')}</w:body></w:document>`,
      links: [['styles', 'word/styles.xml']],
    },
    [{ path: 'word/styles.xml', type: 'wordprocessingml.styles', xml: STYLES }],
  );
}
