import { isAbsolute } from 'node:path';
import { tryServer } from '../../mcp/trial.ts';
import { VERSION } from '../../model/package-file.ts';
import { findHome } from '../../store/home.ts';
import { type Host, HOSTS, isInstalled } from '../hosts/catalogue.ts';
import { HostFileError, ownServer, readSettings, type Server } from '../hosts/entry.ts';
import { about, type Finding } from './finding.ts';

export async function checkAssistants(home: string): Promise<Finding[]> {
  const found = HOSTS.filter(isInstalled);
  if (found.length === 0) return [about('Assistants').note('None was found.', 'see `coursepack connect`')];
  return Promise.all(
    found.map((host) =>
      checkEntry(host, ownServer(home)).catch((error: unknown) => {
        if (!(error instanceof HostFileError)) throw error;
        return about(host.label).fault(
          `Its settings file cannot be used, because ${error.reason}.`,
          `mend ${host.file()}`,
        );
      }),
    ),
  );
}

/** Starts the very command that the host would. */
async function checkEntry(host: Host, { name, home }: Server): Promise<Finding> {
  const { ok, note, fault } = about(host.label);
  const reconnect = `run \`coursepack connect ${host.name} --write\``;
  const { entry, launch } = readSettings(host, name);
  if (!entry) return note('Not connected.', reconnect);
  if (entry.enabled === false || entry.disabled === true) {
    return note('Coursepack is switched off there.', `switch it on in ${host.label}'s MCP settings`);
  }
  if (!launch)
    return note('Its entry starts no program, so it was not tried.', `to replace it, ${reconnect}`);

  const trial = await tryServer(launch);
  if (trial.outcome === 'no-start') {
    return fault('Its entry does not start. Node or Coursepack may have moved.', reconnect);
  }
  if (findHome(launch.env) !== home)
    return fault('Its entry reads another data folder than this one.', reconnect);
  if (trial.outcome === 'no-answer') {
    return fault('Its entry starts, but cannot answer.', `mend any fault above, then ${reconnect}`);
  }
  if (trial.version !== VERSION) return note('Its entry starts another version of Coursepack.', reconnect);
  return isAbsolute(launch.command)
    ? ok('Starts and answers.')
    : note('Its entry works here, but a desktop app may not find its command.', reconnect);
}
