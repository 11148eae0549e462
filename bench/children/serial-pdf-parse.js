// The baseline for reading: pdf-parse as its README uses it, one file after another.
import { readFile } from 'node:fs/promises';
import { PDFParse } from 'pdf-parse';

for (const path of process.argv.slice(2)) {
  const parser = new PDFParse({ data: await readFile(path) });
  await parser.getText();
  await parser.destroy();
}
