/* eslint-disable @typescript-eslint/no-deprecated -- the SDK steers users to McpServer, but our own catalogue needs only the plain Server */
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  CompleteRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { VERSION } from '../model/package-file.ts';
import { messageOf, UsageError, UserError } from '../model/user-error.ts';
import { describeTool, toolNamed, TOOLS } from './catalogue.ts';
import type { Desk } from './desk.ts';
import { completeCourse } from './prompts/completion.ts';
import { describePrompts, promptText } from './prompts/prompts.ts';
import { INSTRUCTIONS } from './resources/guide.ts';
import { GUIDE_RESOURCE, ITEM_TEMPLATE, readResource } from './resources/resources.ts';

export function createServer(desk: Desk): Server {
  const server = new Server(
    { name: 'coursepack', title: 'Coursepack', version: VERSION },
    { capabilities: { tools: {}, prompts: {}, resources: {}, completions: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map(describeTool) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    callTool(desk, params.name, params.arguments),
  );
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: describePrompts() }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) =>
    blamingParams(() => ({
      messages: [
        { role: 'user', content: { type: 'text', text: promptText(params.name, params.arguments) } },
      ],
    })),
  );
  server.setRequestHandler(CompleteRequestSchema, async ({ params: { argument } }) => ({
    completion: { values: argument.name === 'course' ? await completeCourse(desk, argument.value) : [] },
  }));
  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: [GUIDE_RESOURCE] }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: [ITEM_TEMPLATE],
  }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) =>
    blamingParams(async () => ({ contents: [await readResource(desk, params.uri)] })),
  );
  return server;
}

/** The SDK reports an error that has no code as the server's own fault. */
async function blamingParams<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UsageError ? Object.assign(error, { code: ErrorCode.InvalidParams }) : error;
  }
}

async function callTool(desk: Desk, name: string, input: unknown): Promise<CallToolResult> {
  try {
    const { text, image } = await desk.call(toolNamed(name), input);
    const content: CallToolResult['content'] = [{ type: 'text', text }];
    if (image)
      content.push({
        type: 'image',
        mimeType: image.mimeType,
        data: Buffer.from(image.data).toString('base64'),
      });
    return { content };
  } catch (error) {
    const text =
      error instanceof UserError ? error.message : `Coursepack failed unexpectedly: ${messageOf(error)}`;
    return { isError: true, content: [{ type: 'text', text }] };
  }
}
