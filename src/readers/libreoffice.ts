import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Unreadable } from './reading.ts';

/** What a job may use beside its file. */
export interface Workshop {
  /** A private folder that is deleted when the worker ends. */
  scratch: string;
  libreOffice?: string;
  /** Tells the worker's keeper of a program to end if the job is stopped. */
  watch: (pid: number | undefined) => void;
}

const MAC_FOLDER = 'LibreOffice.app/Contents/MacOS';

type Setting = [path: string, name: string, value: string | number | boolean];

const SETTINGS: Setting[] = [
  ['Office.Common/Security/Scripting', 'DisableMacrosExecution', true],
  ['Office.Common/Security/Scripting', 'MacroSecurityLevel', 3],
  ['Office.Common/Security/Scripting', 'DisableActiveContent', true],
  ['Office.Common/Security/Scripting', 'BlockUntrustedRefererLinks', true],
  ['Office.Calc/Content/Update', 'Link', 1],
  // The .doc filter fetches linked pictures whatever the above say. No request survives a proxy that is not an address.
  ['Inet/Settings', 'ooInetProxyType', 2],
  ...['HTTP', 'HTTPS', 'FTP'].flatMap((scheme): Setting[] => [
    ['Inet/Settings', `ooInet${scheme}ProxyName`, 'not an address'],
    ['Inet/Settings', `ooInet${scheme}ProxyPort`, 1],
  ]),
];

const PROFILE = `<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">${SETTINGS.map(
  ([path, name, value]) =>
    `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}" oor:op="fuse"><value>${String(value)}</value></prop></item>`,
).join('')}</oor:items>`;

/** Where Office's usual fonts are missing, Linux picks one so wide that text on a slide gets hidden. */
const FONT_ALIASES = `<fontconfig>${['Calibri', 'Calibri Light', 'Aptos', 'Aptos Display']
  .map(
    (font) =>
      `<alias binding="same"><family>${font}</family><accept><family>Carlito</family><family>Liberation Sans</family></accept></alias>`,
  )
  .join('')}</fontconfig>`;

/** Hidden slides are drawn too, so that page numbers stay slide numbers. */
const PDF_FILTER = 'pdf:impress_pdf_Export:{"ExportHiddenSlides":{"type":"boolean","value":"true"}}';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The soffice program: the configured one if given, else from PATH or the usual folders, which a timer's PATH lacks. */
export function findLibreOffice(configuredPath?: string): string | undefined {
  const { PATH = '', ProgramFiles, 'ProgramFiles(x86)': ProgramFiles32 } = process.env;
  const names = process.platform === 'win32' ? ['soffice.exe'] : ['soffice', 'libreoffice'];
  const folders = configuredPath
    ? ['.', 'program', 'Contents/MacOS'].map((folder) => join(configuredPath, folder))
    : [
        ...PATH.split(delimiter).filter(Boolean),
        ...[ProgramFiles, ProgramFiles32].flatMap((folder) =>
          folder ? join(folder, 'LibreOffice/program') : [],
        ),
        ...['/Applications', join(homedir(), 'Applications')].map((folder) => join(folder, MAC_FOLDER)),
        '/usr/bin',
        '/usr/local/bin',
      ];
  const programs = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return (configuredPath ? [configuredPath, ...programs] : programs).find(isProgram);
}

/** Converts a copy in a disposable folder and profile, with macros and linked content off. */
export async function convert(
  bytes: Uint8Array,
  { from, to }: { from: string; to: string },
  { libreOffice, scratch, watch }: Workshop,
): Promise<Buffer> {
  if (!libreOffice) {
    const task = to === 'pdf' ? 'Drawing a slide' : `Reading a .${from} file`;
    throw new Unreadable(
      'needs-libreoffice',
      `${task} needs LibreOffice. Install it, or set files.libreOfficePath.`,
    );
  }
  const profile = join(scratch, 'profile');
  for (const folder of ['user', 'fontconfig']) await mkdir(join(profile, folder), { recursive: true });
  await writeFile(join(profile, 'fontconfig', 'fonts.conf'), FONT_ALIASES);
  await writeFile(join(profile, 'user', 'registrymodifications.xcu'), PROFILE);
  const folder = await mkdtemp(join(scratch, 'conversion-'));
  const [input, output] = [join(folder, `file.${from}`), join(folder, `file.${to}`)];
  try {
    await writeFile(input, bytes);
    const options = [
      '--headless',
      '--norestore',
      '--convert-to',
      to === 'pdf' ? PDF_FILTER : to,
      '--outdir',
      folder,
    ];
    const program = spawn(
      libreOffice,
      [`-env:UserInstallation=${pathToFileURL(profile).href}`, ...options, input],
      {
        cwd: folder,
        env: { ...process.env, TMPDIR: folder, XDG_CONFIG_HOME: profile },
        stdio: 'ignore',
        // A process group of its own, so that the launcher and what it starts can be ended together.
        detached: process.platform !== 'win32',
        windowsHide: true,
      },
    );
    watch(program.pid);
    await once(program, 'exit');
    if (existsSync(output)) return await readFile(output);
    throw new Unreadable(
      'damaged',
      'LibreOffice could not open the file. It is damaged or protected by a password.',
    );
  } finally {
    watch(undefined);
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
