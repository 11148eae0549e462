import type { Command } from 'commander';
import { UsageError } from '../../model/user-error.ts';
import { findHome } from '../../store/home.ts';
import { described } from '../help.ts';
import { type Host, hostNamed, HOSTS, isInstalled } from '../hosts/catalogue.ts';
import { connectHost, demoServer, launchCautions } from '../hosts/connection.ts';
import { entryText, isConnected, ownServer, type Server } from '../hosts/entry.ts';
import { launchFor } from '../hosts/launch.ts';
import { shellWord } from '../hosts/shell.ts';
import { printError, printJson, printLines } from '../output.ts';

interface Flags {
  write?: true;
  demo?: true;
  json?: true;
}

export function define(command: Command): void {
  described(
    command,
    'Show what an AI assistant needs in its settings to ask Coursepack, or put it there',
    'connect',
    'connect claude-desktop --write',
  )
    .argument('[assistant...]', `${HOSTS.map(({ name }) => name).join(', ')}; with none, list them`)
    .option('--write', "add it to the assistant's settings, keeping a backup")
    .option('--demo', "for the demo's courses, beside your own")
    .option('--json', 'print the list as JSON')
    .action(connect);
}

async function connect(words: string[], { write, demo, json }: Flags): Promise<void> {
  const server = (demo ? demoServer : ownServer)(findHome());
  if (words.length === 0 && !write) {
    listHosts(server, { demo, json });
    return;
  }
  const host = hostNamed(words.join(' '));
  if (json) throw new UsageError('--json is for the list. Leave out either it or the assistant.');
  if (write) printLines([...(await connectHost(host, server)), ...launchCautions()]);
  else printEntry(host, server);
}

/** Only the entry goes to standard output, so that it can be piped. */
function printEntry(host: Host, server: Server): void {
  const { commands } = host;
  printError(
    commands ? `To connect ${host.label}, run:\n` : `To connect ${host.label}, add this to ${host.file()}\n`,
  );
  console.log(
    commands
      ? commands.add(server.name, launchFor(server.home)).map(shellWord).join(' ')
      : entryText(host, server),
  );
  printError(
    ['', 'Or repeat this command with --write, and Coursepack does it for you.', ...launchCautions()].join(
      '\n',
    ),
  );
}

function listHosts(server: Server, { demo, json }: Flags): void {
  const assistants = HOSTS.map((host) => ({
    name: host.name,
    file: host.file(),
    state: isConnected(host, server) ? 'connected' : isInstalled(host) ? 'found' : 'not found',
  }));
  if (json) {
    printJson({ assistants });
    return;
  }
  const example = assistants.find(({ state }) => state === 'found')?.name ?? '<assistant>';
  printLines([
    ...assistants.map(({ name, state }) => name.padEnd(16) + state),
    '',
    `To connect one: \`coursepack connect ${example}${demo ? ' --demo' : ''} --write\``,
  ]);
}
