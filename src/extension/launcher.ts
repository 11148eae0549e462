import { serveOverStdio } from '../cli/stdio-server.ts';
import { enterExtension } from '../model/extension.ts';
import { findHome } from '../store/home.ts';
import { syncInBackground } from './background.ts';
import { isFilled, takeForm } from './form.ts';

const form = takeForm(process.env);
enterExtension(isFilled(form) ? 'syncing' : 'reading');

const hostLeft = new AbortController();
process.stdin.once('end', () => hostLeft.abort());

// Not awaited: a host may load this file and send nothing until the loading has ended.
void serveOverStdio();
if (isFilled(form)) void syncInBackground(findHome(), form, hostLeft.signal);
