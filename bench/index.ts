import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { closeLab, openLab } from './rig/lab.ts';
import { printVerdicts } from './rig/report.ts';
import { commands } from './sections/commands.ts';
import { quality } from './sections/quality.ts';
import { reading } from './sections/reading.ts';
import { start } from './sections/start.ts';
import { sync } from './sections/sync.ts';
import { tools, toolsDuringSync } from './sections/tools.ts';

const SECTIONS = new Map(
  Object.entries({ sync, start, tools, 'during-sync': toolsDuringSync, commands, reading, quality }),
);

const { positionals, values } = parseArgs({ allowPositionals: true, options: { keep: { type: 'string' } } });
if (!positionals.every((name) => SECTIONS.has(name))) {
  console.error(`Usage: npm run bench -- [--keep <folder>] [${[...SECTIONS.keys()].join(' | ')}]...`);
  process.exit(2);
}

console.log(
  `Node ${process.versions.node} on ${process.platform} ${process.arch}; ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown kind'}; ` +
    `${Math.round(totalmem() / 2 ** 30)} GB; load ${loadavg()[0]?.toFixed(1) ?? 'unknown'}.`,
);
openLab(values.keep);
try {
  for (const [name, measure] of SECTIONS) {
    if (positionals.length === 0 || positionals.includes(name)) await measure();
  }
  printVerdicts();
  console.log(`\nThis took ${(process.uptime() / 60).toFixed(1)} minutes.`);
} finally {
  closeLab();
}
