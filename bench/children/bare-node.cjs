/* global process */
// The baseline for starting: Node with nothing to load, answering one line.
process.stdin.once('data', () => process.stdout.write('{"result":{}}\n'));
