import * as z from 'zod';
import type { Settings } from '../model/settings.ts';
import {
  makePrivateFolder,
  parseSettings,
  readSettingsFile,
  settingsPath,
  writePrivateFile,
} from './home.ts';

const groupSchema = z.record(z.string(), z.unknown());

/** Changes some settings of one group, and leaves the rest as the student wrote them. `undefined` unsets one. */
export function updateSettings<Group extends Exclude<keyof Settings, 'timeZone'>>(
  home: string,
  group: Group,
  values: Partial<Settings[Group]>,
): void {
  const written = groupSchema.parse(readSettingsFile(home));
  saveSettings(home, { ...written, [group]: { ...groupSchema.parse(written[group] ?? {}), ...values } });
}

/** Replaces the settings file, unless Coursepack could not start with the result. */
export function saveSettings(home: string, updated: unknown): void {
  parseSettings(updated, settingsPath(home));
  makePrivateFolder(home);
  writePrivateFile(settingsPath(home), `${JSON.stringify(updated, undefined, 2)}\n`);
}
