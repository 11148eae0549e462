import type { Passage } from '../../model/passage.ts';
import { entriesOf, unpack } from '../archive.ts';
import type { Allowance } from '../document.ts';
import { LIMITS } from '../limits.ts';
import { Unreadable, type Content, type Reading } from '../reading.ts';

const CLUTTER =
  /(?:^|\/)(?:__MACOSX|\.git|node_modules|__pycache__|\.ipynb_checkpoints|\.DS_Store|Thumbs\.db)(?:\/|$)/;
const MAX_OMISSIONS = 20;

/** The list of members, then each member's passages under its path. A bad member spoils only itself. */
export async function readZip(
  zip: Uint8Array,
  allowance: Allowance,
  readMember: (bytes: Uint8Array, name: string) => Promise<Reading>,
): Promise<Content> {
  if (allowance.depth === 0)
    throw new Unreadable('too-large', 'The archive lies too deep within other archives.');
  const entries = entriesOf(zip).filter(({ name }) => !CLUTTER.test(name));
  const affordable = new Set<string>();
  for (const { name, size } of entries) {
    if (size > allowance.unpackedBytes) continue;
    allowance.unpackedBytes -= size;
    affordable.add(name);
  }
  const members = unpack(zip, (name) => affordable.has(name));
  const passages: Passage[] = [{ locator: 'contents', text: entries.map(({ name }) => name).join('\n') }];
  const omissions: string[] = [];
  let length = 0;
  allowance.depth--;
  for (const { name } of entries.filter(({ size }) => size > 0)) {
    if (length > LIMITS.characters) break;
    const bytes = members[name];
    const reading = bytes && (await readMember(bytes, name));
    for (const omission of omissionsOf(reading)) omissions.push(`${name}: ${omission}`);
    for (const { locator, text } of reading?.state === 'read' ? reading.passages : []) {
      passages.push({ locator: `${name}, ${locator}`, text });
      length += text.length;
    }
  }
  allowance.depth++;
  const unnamed = omissions.splice(MAX_OMISSIONS).length;
  return {
    passages,
    omissions: unnamed ? [...omissions, `${unnamed} more members were not read in full.`] : omissions,
  };
}

function omissionsOf(reading: Reading | undefined): string[] {
  if (!reading) return ['The archive unpacks to too much to read this too.'];
  if (reading.state === 'failed') return [reading.reason];
  const scans = reading.textlessPages?.length
    ? ['Text in pictures is not recognised inside an archive.']
    : [];
  return [...(reading.omissions ?? []), ...scans];
}
