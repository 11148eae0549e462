import { messageOf } from '../../model/user-error.ts';
import { updateSettings } from '../../store/settings-file.ts';
import type { Workspace } from '../../sync/run.ts';
import { showNotification } from '../../sync/schedule/desktop.ts';
import { intervalText } from '../../sync/schedule/interval.ts';
import { installTimer } from '../../sync/schedule/timer.ts';
import type { Dialogue } from '../../sync/source.ts';

export interface TimerChoices {
  everyMinutes?: number;
  /** Desktop notifications. Left open, they are offered where there is a `dialogue`. */
  notify?: boolean;
  dialogue?: Pick<Dialogue, 'choose'>;
}

/** Installs the timer and settles notifications. Gives the lines to show the student. */
export async function setUpTimer(workspace: Workspace, choices: TimerChoices = {}): Promise<string[]> {
  const { home, settings } = workspace;
  const wasOn = settings.notifications.desktop;
  const desktop = choices.notify ?? (wasOn || (await offerNotifications(choices.dialogue)));
  const { timer, paths, cautions } = await installTimer(workspace, { everyMinutes: choices.everyMinutes });
  if (desktop !== wasOn) updateSettings(home, 'notifications', { desktop });
  return [
    `Coursepack now syncs every ${intervalText(timer.everyMinutes)}. \`coursepack schedule remove\` stops it.`,
    ...paths.map((path) => `Wrote ${path}`),
    desktop && !wasOn
      ? await firstNotification()
      : `Desktop notifications are ${desktop ? 'on' : 'off. `coursepack schedule install --notify` turns them on'}.`,
    ...cautions.map((caution) => `Note: ${caution}`),
  ];
}

async function offerNotifications(dialogue: TimerChoices['dialogue']): Promise<boolean> {
  const answer = await dialogue?.choose('Show desktop notifications?', [
    { value: 'yes', label: 'Yes: important changes and work that is nearly due, without grade values' },
    { value: 'no', label: 'No' },
  ]);
  return answer === 'yes';
}

/** Makes the system ask for its permission now, while the student is there to give it. */
function firstNotification(): Promise<string> {
  return showNotification('Notifications are on', 'Coursepack will tell you of changes and deadlines.').then(
    () => 'Desktop notifications are on, and a first one has been sent.',
    (error: unknown) =>
      `Desktop notifications are on, but a first one could not be sent. ${messageOf(error)}`,
  );
}
