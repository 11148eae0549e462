import type { Command } from 'commander';
import * as z from 'zod';
import { toolNamed } from '../../mcp/catalogue.ts';
import { messageOf, UsageError } from '../../model/user-error.ts';
import { atDesk, show } from '../ask.ts';
import { described } from '../help.ts';

export function define(command: Command): void {
  described(
    command,
    'Call one MCP tool, and print what an assistant would get',
    `call list_deadlines '{"days": 7}'`,
  )
    .argument('<tool>', "the tool's name")
    .argument('[json]', 'its inputs', '{}')
    .option('--json', 'print the whole result as JSON')
    .action(async (name: string, written: string, { json }: { json?: boolean }) => {
      const [tool, input] = [toolNamed(name), parseInput(written)];
      if (json) return show(tool, { ...input, json });
      const { text, image } = await atDesk((desk) => desk.call(tool, input));
      console.log(text);
      if (image) console.log(`(With an image: ${image.mimeType}, ${image.data.length} bytes.)`);
    });
}

function parseInput(written: string): Record<string, unknown> {
  try {
    return z.looseObject({}).parse(JSON.parse(written));
  } catch (error) {
    const cause = error instanceof SyntaxError ? ` (${messageOf(error)})` : '';
    throw new UsageError(
      `The inputs must be one JSON object in single quotes, such as '{"days": 7}'${cause}.`,
    );
  }
}
