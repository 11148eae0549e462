import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { packageFile } from '../../model/package-file.ts';

/** Where a package manager keeps each version, and the link that it points at the newest. */
const VERSIONED: [RegExp, string][] = [
  [/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/'],
  [/^\/snap\/([^/]+)\/[^/]+\//, '/snap/$1/current/'],
  [/([/\\])node-versions[/\\][^/\\]+[/\\]installation\b/, '$1aliases$1default'],
];
/** Folders on the PATH that last no longer than one shell or one command. */
const FLEETING = /fnm_multishells|node_modules|[/\\](?:yarn--|xfs-)/;

/** A path to the running Node that an upgrade leaves working, where there is one. */
export function stableNodePath(running = process.execPath, path = process.env.PATH ?? ''): string {
  const real = realpathSync(running);
  const onPath = path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !FLEETING.test(folder))
    .map((folder) => join(folder, basename(running)));
  const links = [...VERSIONED.map(([version, link]) => real.replace(version, link)), ...onPath];
  return links.find((link) => link !== real && existsSync(link) && realpathSync(link) === real) ?? running;
}

/** How another program starts Coursepack with no PATH: Node and the script, both absolute. */
export function ownCommand(): [node: string, script: string] {
  return [stableNodePath(), packageFile('dist/coursepack.cjs')];
}

/** Why a command from `ownCommand` may stop working, in words for the student. */
export function commandCautions([node = '', script = '']: string[]): string[] {
  if (/[/\\](?:_npx|dlx)[/\\]/.test(script)) {
    return [
      'Coursepack is running from a download cache, which may be emptied. Install it with `npm install -g coursepack-mcp` and repeat this command.',
    ];
  }
  return /[/\\]v?\d+\.\d+\.\d+[/\\]/.test(node)
    ? [`${node} belongs to one version of Node. If you remove that version, repeat this command.`]
    : [];
}
