import { Desk } from '../mcp/desk.ts';
import { serveStdio } from '../mcp/stdio.ts';
import { systemClock } from '../model/clock.ts';
import { findHome } from '../store/home.ts';

export function serveOverStdio(): Promise<void> {
  return serveStdio(new Desk(findHome(), systemClock));
}
