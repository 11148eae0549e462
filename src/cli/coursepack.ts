#!/usr/bin/env node
import { runBundle } from './bundle-runner.ts';

const args = process.argv.slice(2);

// An assistant waits for the server at every start, so that one command has a small bundle of its own.
if (args.join(' ') === 'serve') runBundle('server', 'stdio');
else runBundle('program', /^[a-z]+$/.exec(args[0] ?? '')?.[0] ?? 'help');
