import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

const CACHE = join(import.meta.dirname, 'code-cache');
/** A server may be killed before it exits, and V8 forgets code that has not run for a while. */
const SAVE_AFTER_MS = 20_000;
/** Node's own modules load slower once a flag has changed. */
const STARTED_AFTER_MS = 100;
/** Left to itself, V8 keeps 45 MB of garbage in a process that may stay open all day. */
const SMALL_HEAP = '--semi-space-growth-factor=1 --heap-growing-percent=50';
const USUAL_HEAP = '--semi-space-growth-factor=2 --heap-growing-percent=0';

export function setFlags(flags: string): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(flags);
}

/**
 * Runs a bundle from beside this file, with the bytecode that V8 compiled on the first run of the same command.
 * Node's own compile cache is missing from Node 20. Where the folder is read-only, every start just compiles anew.
 */
export function runBundle(name: string, command: string, { smallAtOnce = false } = {}): void {
  const filename = join(import.meta.dirname, `${name}.bundle.js`);
  const source = readFileSync(filename, 'latin1');
  // V8 takes any source of the same length for the same, so the name holds the hash that opens the bundle.
  const hash = source.slice('// '.length, source.indexOf('\n'));
  const cache = join(CACHE, `${command}-${hash}-${process.versions.v8}-${process.arch}`);
  const cachedData = unlessRefused(() => readFileSync(cache));
  const script = new Script(source, { filename, cachedData });
  let isSaved = cachedData !== undefined && !script.cachedDataRejected;

  function save(): void {
    if (isSaved || process.exitCode) return;
    isSaved = true;
    // Bytecode is good only under the flags that it was made with, so it is made under those of a start.
    setFlags(USUAL_HEAP);
    const bytecode = script.createCachedData();
    setFlags(SMALL_HEAP);
    unlessRefused(() => {
      const draft = join(CACHE, `${process.pid}.tmp`);
      mkdirSync(CACHE, { recursive: true });
      writeFileSync(draft, bytecode, { flush: true });
      renameSync(draft, cache);
    });
  }
  if (smallAtOnce) setFlags(SMALL_HEAP);
  else setTimeout(setFlags, STARTED_AFTER_MS, SMALL_HEAP).unref();
  setTimeout(save, SAVE_AFTER_MS).unref();
  process.on('exit', save);

  // eslint-disable-next-line @typescript-eslint/no-unsafe-call -- scripts/build.js makes each bundle this function
  script.runInThisContext()(createRequire(filename), pathToFileURL(filename).href);
}

function unlessRefused<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
