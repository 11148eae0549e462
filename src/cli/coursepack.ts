#!/usr/bin/env node
const args = process.argv.slice(2);

// An assistant waits for the server at every start, so that one command skips the command-line parser.
if (args.join(' ') === 'serve') await (await import('./stdio-server.ts')).serveOverStdio();
else await (await import('./program.ts')).runProgram(args);

export {};
