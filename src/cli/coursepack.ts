#!/usr/bin/env node
import { runBundle, setFlags } from './bundle-runner.ts';

const args = process.argv.slice(2);
const command = /^[a-z]+$/.exec(args[0] ?? '')?.[0] ?? 'help';

// A sync runs unseen, so being small matters more to it than starting fast.
const isSync = ['sync', 'daemon', 'schedule'].includes(command);
// Optimising undici's WebAssembly parser takes 25 MB, and does not speed up a wait for the network.
if (isSync) setFlags('--no-wasm-dynamic-tiering --no-wasm-tier-up');

// An assistant waits for the server at every start, so that one command has a small bundle of its own.
if (args.join(' ') === 'serve') runBundle('server', 'stdio');
else runBundle('program', command, { smallAtOnce: isSync });
