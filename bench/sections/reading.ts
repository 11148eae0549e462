import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { demoCampus } from '../../src/demo/content/index.ts';
import { createReaderPool } from '../../src/readers/pool.ts';
import { newFolder, NOW, projectFile, SAMPLES } from '../rig/lab.ts';
import { environment, runNode, timed } from '../rig/process.ts';
import { figure, judge, printTable } from '../rig/report.ts';

/** Each worker must first compile pdf.js for itself, so the size of the job matters. */
const SAMPLE_REPEATS = [4, 16];

export async function reading(): Promise<void> {
  const corpus = SAMPLES ? 'sample PDFs' : 'generated PDFs';
  const folder = SAMPLES;
  const jobs = folder ? SAMPLE_REPEATS.map((repeats) => samplePdfs(folder, repeats)) : [generatedPdfs()];
  const baseline = projectFile('bench/children/serial-pdf-parse.js');
  const rows = [];
  for (const paths of jobs) {
    const serial = await timed(() => runNode([baseline, ...paths], environment()));
    const pooled = await timed(() => readInPool(paths));
    const [documents, ratio] = [`${figure(pooled.result)} pages of ${corpus}`, serial.ms / pooled.ms];
    judge(`Reading ${documents}, speed ÷ serial pdf-parse`, ratio, '×', { atLeast: 1.6 });
    rows.push({
      Documents: documents,
      'Serial pdf-parse': figure(serial.ms / 1000, 's'),
      Coursepack: figure(pooled.ms / 1000, 's'),
      Speed: figure(ratio, '×'),
    });
  }
  printTable('Reading documents', rows);
  if (!SAMPLES) console.log('\nGenerated PDFs are uncompressed and plain, so real ones take far longer.');
}

/** From starting the workers to ending them. Gives the number of pages. */
async function readInPool(paths: string[]): Promise<number> {
  const pool = createReaderPool();
  const readings = await Promise.all(paths.map((path) => pool.read({ path, name: basename(path) })));
  await pool.close();
  return readings.reduce((pages, each) => {
    if (each.state === 'failed') throw new Error(each.reason);
    return pages + (each.pages ?? 0);
  }, 0);
}

function samplePdfs(folder: string, repeats: number): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.pdf') && !name.startsWith('damaged'));
  return Array.from({ length: repeats }, () => names.map((name) => join(folder, name))).flat();
}

function generatedPdfs(): string[] {
  const folder = newFolder();
  const { courses } = demoCampus({ now: NOW, size: 'term' });
  const files = courses.slice(0, 2).flatMap(({ modules }) => modules.flatMap((each) => each.files));
  return files
    .filter(({ name }) => name.endsWith('.pdf'))
    .map((file) => {
      const path = join(folder, `${file.id}.pdf`);
      writeFileSync(path, file.bytes());
      return path;
    });
}
