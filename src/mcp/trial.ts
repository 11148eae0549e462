import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { VERSION } from '../model/package-file.ts';

const PATIENCE = { timeout: 20_000 };

export type Trial = { outcome: 'no-start' } | { outcome: 'no-answer' | 'answered'; version?: string };

/** Starts a server as a host does, with hardly any of our environment, and asks it one question. */
export async function tryServer(launch: {
  command: string;
  args: string[];
  env: Record<string, string>;
}): Promise<Trial> {
  const client = new Client({ name: 'coursepack-doctor', version: VERSION });
  try {
    await client.connect(new StdioClientTransport({ ...launch, stderr: 'ignore' }), PATIENCE);
    const { isError } = await client.callTool({ name: 'get_status' }, undefined, PATIENCE);
    return { outcome: isError ? 'no-answer' : 'answered', version: client.getServerVersion()?.version };
  } catch {
    return { outcome: 'no-start' };
  } finally {
    await client.close();
  }
}
