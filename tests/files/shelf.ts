import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { onTestFinished } from 'vitest';
import { pdf, pptx } from '../../src/demo/content/documents/index.ts';
import { startMoodle } from '../../src/demo/moodle/index.ts';
import { HOUR } from '../../src/model/when.ts';
import { importFiles } from '../../src/sync/files/import.ts';
import { NOW, smallCampus, textFile } from '../support/small-campus.ts';
import { enrolled, refOf } from '../support/student.ts';

/** Each text is `title: line`. */
const sections = (texts) => texts.map((text) => ({ title: text.split(': ')[0], text: text.split(': ')[1] }));
export const deckOf = (...slides) => pptx(sections(slides));
export const pdfOf = (...pages) => pdf(sections(pages));

export function binaryFile(id, name, bytes, mediaType = 'application/octet-stream') {
  return { ...textFile(id, name, ''), mediaType, bytes: () => bytes };
}

/** The small campus, with `files` in the physics module, after one sync. */
export async function studying({ start = startMoodle, files = [], settings } = {}) {
  const campus = smallCampus();
  const [module] = campus.courses[0].modules;
  module.files.push(...files);
  const began = await enrolled(start(campus), { settings });
  const { student, wait } = began;
  return {
    ...began,
    module,
    ref: async (title) => refOf(await student.ask('get_outline', { course: 'PHY2010' }), title),
    replace: (file, bytes) =>
      Object.assign(file, { bytes: () => Buffer.from(bytes), modifiedAt: campus.now + HOUR / 2 }),
    async syncLater(options) {
      wait(HOUR);
      const report = await student.sync(options);
      return { ...report, changes: await student.changesIn(report) };
    },
  };
}

export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'coursepack-own-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Every file below a folder, by its path with `/`. */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll(sep, '/'), readFileSync(path)]),
  );
}

export const storedFiles = (student) => Object.keys(filesIn(join(student.home, 'files')));

/** Imports one file in this process, and gives its ref. */
export async function imported(student, name, content, options = {}) {
  const path = join(tempFolder({ [name]: content }), name);
  const [{ id }] = await student.workspace((workspace) =>
    importFiles(workspace, [{ path, title: name }], { asOf: NOW, ...options }),
  );
  return `i${id}`;
}
