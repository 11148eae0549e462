/* global process */
// Preloaded into a measured process and its children. Each leaves a line with its lifetime and its peak memory.
const fs = process.getBuiltinModule('node:fs');

/** On Linux, maxRSS starts from the size of the parent. */
function peakKb() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]);
}

if (process.getBuiltinModule('node:worker_threads').isMainThread) {
  const from = Date.now();
  process.on('exit', () => {
    const line = JSON.stringify({ from, to: Date.now(), mb: peakKb() / 1024 });
    fs.appendFileSync(process.env.BENCH_MEMORY_LOG, `${line}\n`);
  });
}
