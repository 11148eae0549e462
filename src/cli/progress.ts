import type { Progress } from '../sync/run.ts';

/** One line that redraws itself on a terminal. Elsewhere, a plain line as each step ends. */
export function progressDisplay(stream = process.stderr): {
  update: (progress: Progress) => void;
  clear: () => void;
} {
  const redraws = stream.isTTY && process.env.TERM !== 'dumb';
  const latest = new Map<string, string>();
  const draw = (line: string): void =>
    void stream.write(`\r\x1b[2K${line.slice(0, (stream.columns || 80) - 1)}`);
  return {
    update({ account, step, done, total }) {
      const line = `${account}: ${done}/${total} ${step}`;
      latest.set(account, line);
      if (redraws) draw(`Syncing ${[...latest.values()].join(', ')}`);
      else if (done === total) stream.write(`${line}\n`);
    },
    clear() {
      if (redraws) draw('');
    },
  };
}
