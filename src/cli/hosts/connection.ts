import { join } from 'node:path';
import { commandCautions, ownCommand } from '../../sync/schedule/node-path.ts';
import type { Host } from './catalogue.ts';
import { isConnected, type Server, writeEntry } from './entry.ts';

/** It has a name of its own, so that it never takes the place of the student's real courses. */
export const demoServer = (home: string): Server => ({ name: 'coursepack-demo', home: join(home, 'demo') });

/** Connects the host, and gives the lines to show the student. */
export async function connectHost(host: Host, server: Server): Promise<string[]> {
  if (isConnected(host, server)) return [`${host.label} is already connected.`];
  const backup = await writeEntry(host, server);
  return [
    `${host.label} is connected. ${host.restart}`,
    backup ? `Its earlier settings are kept in ${backup}` : `Its settings are in ${host.file()}`,
  ];
}

export const launchCautions = (): string[] =>
  commandCautions(ownCommand()).map((caution) => `Note: ${caution}`);
