import { findHome } from '../../store/home.ts';
import { HOSTS, isInstalled } from '../hosts/catalogue.ts';
import { connectHost, launchCautions } from '../hosts/connection.ts';
import { isConnected, ownServer } from '../hosts/entry.ts';
import { say, sayDone, tick, tried } from './questions.ts';

/** Offers the assistants on this computer. Tells whether any is connected in the end. */
export async function connectAssistants(): Promise<boolean> {
  const server = ownServer(findHome());
  const found = HOSTS.filter(isInstalled);
  if (found.length === 0) {
    say('No AI assistant was found on this computer. When you have one, run `coursepack connect`.');
    return false;
  }

  const waiting = found.filter((host) => !isConnected(host, server));
  const connected = found.filter((host) => !waiting.includes(host));
  if (connected.length > 0) sayDone(`Already connected: ${connected.map(({ label }) => label).join(', ')}.`);
  if (waiting.length === 0) return true;

  say(
    'A connected assistant can read your courses and grades. What it reads goes to the company that runs it.',
  );
  const chosen = await tick('Which assistants should be connected?', waiting, ({ label }) => ({
    label,
    // One that was passed over last time is not slipped in by a second run.
    ticked: connected.length === 0,
  }));
  for (const host of chosen) await tried(async () => sayDone(...(await connectHost(host, server))));
  if (chosen.length > 0) for (const caution of launchCautions()) say(caution);
  return found.some((host) => isConnected(host, server));
}
