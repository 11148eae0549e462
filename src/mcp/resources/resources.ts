import type { Resource, ResourceTemplate, TextResourceContents } from '@modelcontextprotocol/sdk/types.js';
import { UsageError } from '../../model/user-error.ts';
import type { Desk } from '../desk.ts';
import { quoted } from '../text/quoting.ts';
import { read } from '../tools/read.ts';
import { GUIDE } from './guide.ts';

const mimeType = 'text/markdown';

export const GUIDE_RESOURCE: Resource = {
  uri: 'coursepack://guide',
  name: 'guide',
  title: 'Using Coursepack',
  description: 'Which tool answers which question, and how to read the answers.',
  mimeType,
};

export const ITEM_TEMPLATE: ResourceTemplate = {
  uriTemplate: 'coursepack://item/{ref}',
  name: 'item',
  title: 'A course item',
  description: 'Any item by its ref, such as i42. A long one goes on in the read tool.',
  mimeType,
};

export async function readResource(desk: Desk, uri: string): Promise<TextResourceContents> {
  if (uri === GUIDE_RESOURCE.uri) return { uri, mimeType, text: GUIDE };
  const ref = /^coursepack:\/\/item\/(\w+)$/.exec(uri)?.[1];
  if (ref) return { uri, mimeType, text: (await desk.call(read, { ref })).text };
  throw new UsageError(
    `There is no resource ${quoted(uri)}. There are ${GUIDE_RESOURCE.uri} and ${ITEM_TEMPLATE.uriTemplate}.`,
  );
}
