import { execFile } from 'node:child_process';
import { expect } from 'vitest';
import { packageFile } from '../../src/model/package-file.ts';

const [HEAP_MB, PEAK_MB, CPU_SECONDS] = [256, 800, 20];
const METER = `process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())))`;

/** Runs the built command, behind `wrapper` if given. It fails the test by crashing or by passing a cap. */
export async function cappedRun(student, args, wrapper = []) {
  const node = [
    process.execPath,
    `--max-old-space-size=${HEAP_MB}`,
    `--import=data:text/javascript,${METER}`,
  ];
  const [command, ...rest] = [...wrapper, ...node, packageFile('dist/coursepack.cjs'), ...args];
  const { code, text } = await new Promise((resolve) => {
    const child = execFile(
      command,
      rest,
      { env: student.env(), timeout: 100_000, killSignal: 'SIGKILL' },
      (_, stdout, stderr) => resolve({ code: child.exitCode, text: stdout + stderr }),
    );
  });
  const [said, usage] = text.split(/^usage /m);
  expect(usage, `no orderly end: ${said}`).toBeDefined();
  expect(said).not.toMatch(/did not expect|^\s+at /m);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(usage);
  expect(maxRSS / 1024).toBeLessThan(PEAK_MB);
  expect((userCPUTime + systemCPUTime) / 1e6).toBeLessThan(CPU_SECONDS);
  return { code, said };
}
