#!/usr/bin/env node
import { runBundle } from './bundle-runner.ts';

const args = process.argv.slice(2);
const command = /^[a-z]+$/.exec(args[0] ?? '')?.[0] ?? 'help';

// A sync runs unseen, so it should be small. Optimising undici's WebAssembly parser takes 25 MB, and a growing
// nursery for new objects 20 MB. Neither speeds up a wait for the network, and files are read in other processes.
if (command === 'sync' || command === 'daemon') {
  process
    .getBuiltinModule('node:v8')
    .setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up --semi-space-growth-factor=1');
}

// An assistant waits for the server at every start, so that one command has a small bundle of its own.
if (args.join(' ') === 'serve') runBundle('server', 'stdio');
else runBundle('program', command);
