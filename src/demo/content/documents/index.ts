export { docx } from './docx.ts';
export { pdf } from './pdf.ts';
export { pptx } from './pptx.ts';
export type { Section } from './section.ts';
export { xlsx, type Cell, type Sheet } from './xlsx.ts';
