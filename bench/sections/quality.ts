import { projectFile, SAMPLES } from '../rig/lab.ts';
import { environment, runNode } from '../rig/process.ts';
import { judge } from '../rig/report.ts';

/** The questions and their scoring belong to a test, whose count this repeats. */
export async function quality(): Promise<void> {
  if (!SAMPLES) return console.log('\nSearch quality needs the sample documents, and was not measured.');
  const test = ['run', 'tests/samples/search.test.ts', '-t', 'first three', '--reporter=verbose'];
  const output = await runNode([projectFile('node_modules/vitest/vitest.mjs'), ...test], environment());
  const [, right, asked] = /(\d+) of (\d+)\. Missed/.exec(output) ?? [];
  const percent = (100 * Number(right)) / Number(asked);
  judge('Search quality, right passage in the first three', percent, '%', { atLeast: 90 });
}
