import { Desk } from '../mcp/desk.ts';
import type { Tool } from '../mcp/tool.ts';
import { systemClock } from '../model/clock.ts';
import { findHome } from '../store/home.ts';
import { OlderStoreError, openForWriting } from '../store/open.ts';
import { printJson, printLines } from './output.ts';

export type Options = { json?: boolean } & Record<string, unknown>;

/** Asks the store as the server would, but upgrades an older store where the server may only say so. */
export async function atDesk<T>(work: (desk: Desk) => Promise<T>, home = findHome()): Promise<T> {
  const desk = new Desk(home, systemClock);
  try {
    return await work(desk);
  } catch (error) {
    if (!(error instanceof OlderStoreError)) throw error;
    await (await openForWriting(home)).destroy();
    return await work(desk);
  } finally {
    await desk.close();
  }
}

/** Prints a tool's whole answer. A command's options are its tool's inputs, and `--json`. */
export async function show(tool: Tool, { json, ...input }: Options): Promise<void> {
  const answer = await atDesk((desk) => desk.ask(tool, input));
  if (json) printJson({ coverage: answer.coverage, ...answer.result });
  else printLines([...answer.head, ...answer.lines]);
}
