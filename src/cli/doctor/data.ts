import { accessSync, constants, existsSync, readdirSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Settings, settingsSchema } from '../../model/settings.ts';
import { UserError } from '../../model/user-error.ts';
import { readSettingsFile, settingsPath, storePath } from '../../store/home.ts';
import { isSound } from '../../store/integrity.ts';
import { explainStoreFault, openForWriting } from '../../store/open.ts';
import { about, causeAndFix, type Finding } from './finding.ts';

const MB = 2 ** 20;
const LEAST_FREE = 200 * MB;

export function checkFolder(home: string): Finding {
  const { ok, note, fault } = about('Data folder');
  if (!existsSync(home)) return ok(`${home} will be made by the first setup.`);
  let own: string[];
  try {
    const credentials = join(home, 'credentials');
    const secrets = existsSync(credentials)
      ? readdirSync(credentials).map((name) => join(credentials, name))
      : [];
    own = [home, storePath(home), credentials, ...secrets].filter((path) => existsSync(path));
    accessSync(home, constants.X_OK);
    for (const path of own) accessSync(path, constants.R_OK | constants.W_OK);
  } catch {
    return fault(
      `You may not read and write all of ${home}. That happens after running Coursepack with sudo.`,
      process.platform === 'win32'
        ? 'give your account full control of it under Properties, Security'
        : `run \`sudo chown -R "$USER" ${home}\`, then \`chmod -R u+rwX ${home}\``,
    );
  }
  // Windows has no such modes, and keeps a user's folder private by itself.
  if (process.platform !== 'win32' && own.some((path) => statSync(path).mode & 0o077)) {
    return fault(`${home} is open to other users of this computer.`, `run \`chmod -R go-rwx ${home}\``);
  }
  const { bavail, bsize } = statfsSync(home);
  return bavail * bsize < LEAST_FREE
    ? note('Its disk is nearly full.', 'free some space')
    : ok(`${home} is private.`);
}

/** Names the settings that are wrong, and never their values. */
export function checkSettings(home: string): { finding: Finding; settings?: Settings } {
  const { ok, fault } = about('Settings');
  const fix = `mend ${settingsPath(home)}, or delete it for the defaults; \`coursepack config\` says more`;
  try {
    const { data: settings, error } = settingsSchema.safeParse(readSettingsFile(home));
    if (settings) return { finding: ok('Valid.'), settings };
    const places = error.issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...issue.path, key]) : [issue.path],
    );
    const names = places.map((path) => path.join('.') || 'the whole file').join(', ');
    return { finding: fault(`Wrong or unknown: ${names}.`, fix) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { finding: fault('The file cannot be read as JSON.', fix) };
  }
}

export async function checkStore(home: string): Promise<Finding> {
  const { ok, fault } = about('Store');
  const path = storePath(home);
  if (!existsSync(path)) return fault('There is none yet.', 'run `coursepack setup`');
  try {
    const db = await openForWriting(home);
    return (await isSound(db).finally(() => db.destroy()))
      ? ok(`Sound, ${(statSync(path).size / MB).toFixed(1)} MB.`)
      : fault(
          'It is damaged.',
          `restore ${path} from a backup, or move it away and run \`coursepack setup\``,
        );
  } catch (thrown) {
    const error = explainStoreFault(thrown, home);
    if (!(error instanceof UserError)) throw error;
    return fault(...causeAndFix(error.message));
  }
}
