import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import type { Passage } from '../../model/passage.ts';

const MAX_OUTPUT = 1500;

const lines = z.union([z.string(), z.array(z.string()).transform((parts) => parts.join(''))]).optional();

const output = z
  .object({
    text: lines,
    data: z.object({ 'text/plain': lines }).optional(),
    ename: z.string().optional(),
    evalue: z.string().optional(),
  })
  .transform(
    ({ text, data, ename, evalue = '' }) =>
      text ?? data?.['text/plain'] ?? (ename ? `${ename}: ${evalue}` : ''),
  );

const notebook = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: lines, outputs: z.array(output).default([]) })),
});

/** A Jupyter notebook, by cell, with the start of each cell's printed output. */
export function readNotebook(json: string): Passage[] {
  return notebook.parse(JSON.parse(json)).cells.map(({ cell_type: type, source = '', outputs }, index) => {
    const printed = stripVTControlCharacters(outputs.map((text) => text.trimEnd()).join('\n')).trimEnd();
    const shown =
      printed.length > MAX_OUTPUT ? `${printed.slice(0, MAX_OUTPUT)}\n[output cut short]` : printed;
    const body =
      type === 'code' && source.trim()
        ? `\`\`\`\n${source}\n\`\`\``
        : source.replace(/data:[\w/+-]+;base64,[\w+/=]+/g, '');
    return { locator: `cell ${index + 1}`, text: shown ? `${body}\nOutput:\n${shown}` : body };
  });
}
