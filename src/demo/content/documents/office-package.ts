import { strToU8, zipSync, type ZippableFile } from 'fflate';
import { posix } from 'node:path';

export const SCHEMAS = 'http://schemas.openxmlformats.org';
export const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
export const OFFICE_TYPE = 'application/vnd.openxmlformats-officedocument';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Starting the compressor for each small slide would be most of the cost of making a deck. */
const WORTH_PACKING = 4096;

/** The nth link of a part has the id `rId<n>`, counting from 1. */
export type Link = [type: string, path: string];

export interface Part {
  path: string;
  /** The part of its media type that differs between parts, such as `presentationml.slide`. */
  type: string;
  xml: string;
  links?: Link[];
}

function relationships(links: Link[], from: string): string {
  const folder = from.slice(0, from.lastIndexOf('/') + 1);
  const rows = links.map(
    ([type, path], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${posix.relative(`/${folder}`, `/${path}`)}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${rows.join('')}</Relationships>`;
}

/** An Office Open XML file. The same parts always give the same bytes. */
export function officePackage(main: Part, others: Part[]): Uint8Array {
  const parts = [main, ...others];
  const overrides = parts.map(
    ({ path, type }) => `<Override PartName="/${path}" ContentType="${OFFICE_TYPE}.${type}+xml"/>`,
  );
  const files: Record<string, string> = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', main.path]], ''),
  };
  for (const { path, xml, links } of parts) {
    files[path] = xml;
    if (links) files[path.replace(/[^/]+$/, '_rels/$&.rels')] = relationships(links, path);
  }
  const entries = Object.entries(files).map(([path, xml]): [string, ZippableFile] => [
    path,
    [strToU8(DECLARATION + xml), { level: xml.length < WORTH_PACKING ? 0 : 1 }],
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2020, 0, 1) });
}
