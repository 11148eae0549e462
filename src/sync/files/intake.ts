import { clearIncoming } from '../../store/files/bytes.ts';
import { forgetTimeOuts } from '../../store/files/contents.ts';
import type { Run } from '../run.ts';
import { describeReplacement, type Replacement } from './history.ts';
import { Library } from './library.ts';

/** What the accounts of one run share as they download. */
export interface Intake {
  library: Library;
  replacements: Replacement[];
}

/** Reads files while `download` brings them in, then the scans among them, and then says what changed in them. */
export async function withIntake<T>(run: Run, download: (intake?: Intake) => Promise<T>): Promise<T> {
  if (run.depth === 'quick') return download();
  const counter = (step: string) => (done: number, total: number) =>
    run.progress({ account: 'reading', step, done, total });
  const intake: Intake = { library: new Library(run, run.signal), replacements: [] };
  try {
    clearIncoming(run.home);
    if (run.depth === 'deep') await forgetTimeOuts(run.db);
    const result = await download(intake);
    await intake.library.readAll(counter('files'));
    await intake.library.recogniseScans(counter('scans'));
    for (const replacement of intake.replacements) await describeReplacement(run.db, replacement);
    return result;
  } finally {
    await intake.library.close();
  }
}
