/** With COURSEPACK_DEBUG set, writes a line to standard error. The caller keeps secrets out of it. */
export function debug(line: string): void {
  if (process.env.COURSEPACK_DEBUG) process.stderr.write(`debug: ${line}\n`);
}
