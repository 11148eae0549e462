import { timerStatus } from '../../sync/schedule/timer.ts';
import type { Prompts } from '../../sync/sign-in/ways.ts';
import { setUpTimer } from '../unattended/installation.ts';
import { inOwnWorkspace } from '../workspace.ts';
import { agrees, say, sayDone, tried } from './questions.ts';

export async function offerTimer(dialogue: Prompts): Promise<void> {
  const { timer, faults } = await inOwnWorkspace(timerStatus);
  if (timer && faults.length === 0) {
    sayDone('Coursepack already syncs by itself.');
    return;
  }
  const question = timer ? 'The automatic sync has stopped. Set it up again?' : 'Sync by itself every hour?';
  if (!(await agrees(question, true))) {
    say('Run `coursepack sync` for fresh data, or `coursepack schedule install` if you change your mind.');
    return;
  }
  await tried(async () =>
    sayDone(...(await inOwnWorkspace((workspace) => setUpTimer(workspace, { dialogue })))),
  );
}
