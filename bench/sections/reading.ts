import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { demoCampus } from '../../src/demo/content/index.ts';
import { createReaderPool } from '../../src/readers/pool.ts';
import { newFolder, NOW, projectFile, SAMPLES } from '../rig/lab.ts';
import { environment, runNode, timed } from '../rig/process.ts';
import { figure, judge, median, printTable } from '../rig/report.ts';

const ROUNDS = 3;
/** The samples are few, and a course has several times as many pages. */
const SAMPLE_REPEATS = 4;

export async function reading(): Promise<void> {
  const [corpus, paths] = SAMPLES
    ? ['sample PDFs', samplePdfs(SAMPLES)]
    : ['generated PDFs', generatedPdfs()];
  const baseline = [projectFile('bench/children/serial-pdf-parse.js'), ...paths];
  const [serial, pooled]: [number[], number[]] = [[], []];
  let pages = 0;
  for (let round = 0; round < ROUNDS; round++) {
    serial.push((await timed(() => runNode(baseline, environment()))).ms);
    const { ms, result } = await timed(() => readInPool(paths));
    pooled.push(ms);
    pages = result;
  }
  const ratio = median(serial) / median(pooled);
  printTable('Reading documents', [
    {
      Documents: `${paths.length} ${corpus}, ${figure(pages)} pages`,
      'Serial pdf-parse': figure(median(serial) / 1000, 's'),
      Coursepack: figure(median(pooled) / 1000, 's'),
      Speed: figure(ratio, '×'),
    },
  ]);
  if (!SAMPLES) console.log('\nGenerated PDFs are uncompressed and plain, so real ones take far longer.');
  judge(`Reading ${corpus}, speed ÷ serial pdf-parse`, ratio, '×', { atLeast: 1.6 });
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

function samplePdfs(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.pdf') && !name.startsWith('damaged'));
  return Array.from({ length: SAMPLE_REPEATS }, () => names.map((name) => join(folder, name))).flat();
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
