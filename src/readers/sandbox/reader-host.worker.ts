import { setFlagsFromString } from 'node:v8';
import type { Order } from './job.ts';
import { threadSandbox } from './thread.ts';

// No core is spare for the optimising compiler, and with less inlining it repays its time sooner.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');

// The job runs in a thread, so this one stays free to enforce its limits and to notice that the parent has gone.
const sandbox = threadSandbox({ ownsProcess: true });
const leave = (): void => void sandbox.stop().then(() => process.exit());

process.on('message', (order: Order) => {
  void sandbox.run(order).then((outcome) => process.connected && process.send?.(outcome));
});
for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, leave);
