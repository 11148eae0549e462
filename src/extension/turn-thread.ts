import { parentPort } from 'node:worker_threads';
import { takeTurn, type Turn } from './turn.ts';

// A rejection ends the thread, and reaches the launcher as the worker's error.
parentPort?.on('message', (turn: Turn) => void takeTurn(turn).then(() => parentPort?.postMessage('done')));
