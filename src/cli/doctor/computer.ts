import { existsSync } from 'node:fs';
import { findLibreOffice } from '../../readers/libreoffice.ts';
import type { Settings } from '../../model/settings.ts';
import { connect } from '../../store/driver.ts';
import { hasDisplay, installedBrowser } from '../../sync/sign-in/chromium.ts';
import { about, type Finding } from './finding.ts';

export function checkNode(version = process.versions.node): Finding {
  const { ok, fault } = about('Node');
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major >= 24 || (major === 22 && minor >= 13) || (major === 20 && minor >= 19)
    ? ok(version)
    : fault(
        `${version} is not supported. Coursepack needs 20.19, 22.13, 24 or later.`,
        'install the LTS version from nodejs.org, then install Coursepack again',
      );
}

export async function checkSqlite(): Promise<Finding> {
  const { ok, fault } = about('SQLite');
  try {
    const database = await connect(':memory:', 'write');
    database.prepare('create virtual table trial using fts5 (text)').run([]);
    database.close();
    return ok('Loads, with full-text search.');
  } catch {
    return fault(
      'Its addon does not load. That happens when Node is changed after installing.',
      'run `npm rebuild -g coursepack-mcp`, or install Coursepack again',
    );
  }
}

export function checkBrowser({ signIn: { browserPath } }: Settings): Finding {
  const { ok, note, fault } = about('Browser');
  if (browserPath !== undefined && !existsSync(browserPath)) {
    return fault(
      'There is none where signIn.browserPath says.',
      'run `coursepack config unset signIn.browserPath`',
    );
  }
  if (!(browserPath ?? installedBrowser())) {
    return note(
      'No Chrome, Edge or Chromium was found.',
      'install one, or sign in with `coursepack login --paste`',
    );
  }
  return hasDisplay()
    ? ok('Found.')
    : note('Found, but there is no display to open it on.', 'sign in with `coursepack login --paste`');
}

export function checkLibreOffice({ files: { libreOfficePath } }: Settings): Finding {
  const { ok, note, fault } = about('LibreOffice');
  if (findLibreOffice(libreOfficePath)) return ok('Found.');
  return libreOfficePath === undefined
    ? note(
        'Not found. It is needed only for old Office files, and for pictures of whole slides.',
        'install it from libreoffice.org if you want those',
      )
    : fault(
        'It is not where files.libreOfficePath says.',
        'run `coursepack config unset files.libreOfficePath`',
      );
}
