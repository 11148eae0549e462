import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { pptx } from '../../src/demo/content/documents/index.ts';
import { createReaderPool } from '../../src/readers/pool.ts';

/** A temporary folder and a pool, both gone after the file's tests. */
export function newDesk(options = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'readers-'));
  const pool = createReaderPool(options);
  let count = 0;
  afterAll(async () => {
    await pool.close();
    rmSync(folder, { recursive: true });
  });
  const save = (bytes, name = `file-${count++}`) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
  const read = (bytes, name = 'download') => pool.read({ path: save(bytes), name });
  return { folder, pool, save, read, cacheFolder: join(folder, 'cache') };
}

export const byLocator = ({ passages }) =>
  Object.fromEntries(passages.map(({ locator, text }) => [locator, text]));

/** A copy of a zip. Each change is a part's new content, or a function of its old text. */
export function edited(zip, changes) {
  const parts = unzipSync(zip);
  for (const [name, change] of Object.entries(changes)) {
    const content = typeof change === 'function' ? change(strFromU8(parts[name])) : change;
    parts[name] = typeof content === 'string' ? strToU8(content) : content;
  }
  return zipSync(parts);
}

export const zipOf = (parts) => edited(zipSync({}), parts);

/** A PDF from its objects, the first being the catalogue. Readers rebuild the missing index. */
export const rawPdf = (objects, trailer = '') =>
  Buffer.from(
    `%PDF-1.4\n${objects.map((body, index) => `${index + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer\n<< /Root 1 0 R ${trailer} >>\n%%EOF`,
    'latin1',
  );

export const stream = (content, entries = '') =>
  `<< /Length ${content.length} ${entries} >>\nstream\n${content}\nendstream`;

/** The objects of a one-page PDF whose content is object 4. */
export const onePage = (resources = '') => [
  '<< /Type /Catalog /Pages 2 0 R >>',
  '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
  `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << ${resources} >> >>`,
];

export function redSquare() {
  const canvas = createCanvas(100, 100);
  Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 100, 100);
  return canvas.encodeSync('png');
}

export async function isRedInTheMiddle({ base64 }) {
  const image = await loadImage(Buffer.from(base64, 'base64'));
  const context = createCanvas(1, 1).getContext('2d');
  context.drawImage(image, -image.width / 2, -image.height / 2);
  const [red, green] = context.getImageData(0, 0, 1, 1).data;
  return red > 200 && green < 50;
}

export const FILLS_SLIDE =
  '<a:xfrm><a:off x="0" y="0"/><a:ext cx="12192000" cy="6858000"/></a:xfrm><a:prstGeom prst="rect"/>';

export const picture = (reference) =>
  `<p:pic><p:nvPicPr><p:cNvPr id="9" name="p" descr="A red square"/><p:cNvPicPr/><p:nvPr/></p:nvPicPr><p:blipFill><a:blip ${reference}/><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr>${FILLS_SLIDE}</p:spPr></p:pic>`;

export const IMAGE_LINK = 'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/image"';

/** Three slides, the first hidden. The second holds `shapes`, which may embed `red` or link to `link0`, `link1`… */
export const deckWith = (shapes, links = []) =>
  edited(pptx(['One', 'Two', 'Three'].map((title) => ({ title, text: 'Text' }))), {
    '[Content_Types].xml': (xml) =>
      xml.replace('<Default', '<Default Extension="png" ContentType="image/png"/>$&'),
    'ppt/media/red.png': redSquare(),
    'ppt/slides/slide1.xml': (xml) => xml.replace('<p:sld ', '<p:sld show="0" '),
    'ppt/slides/slide2.xml': (xml) => xml.replace('</p:spTree>', `${shapes}$&`),
    'ppt/slides/_rels/slide2.xml.rels': (xml) =>
      xml.replace(
        '</Relationships>',
        `<Relationship Id="red" ${IMAGE_LINK} Target="../media/red.png"/>${links
          .map(
            (link, index) =>
              `<Relationship Id="link${index}" ${IMAGE_LINK} Target="${link}" TargetMode="External"/>`,
          )
          .join('')}$&`,
      ),
  });

export const EQUATION =
  '<a14:m><m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"><m:f><m:num><m:r><m:t>𝑎+1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath></a14:m>';

export const alternatives = (choice, fallback = '') =>
  `<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main"><mc:Choice Requires="a14">${choice}</mc:Choice><mc:Fallback>${fallback}</mc:Fallback></mc:AlternateContent>`;

export const openDocument = (type, body) =>
  zipSync({
    mimetype: [strToU8(`application/vnd.oasis.opendocument.${type}`), { level: 0 }],
    'META-INF/manifest.xml': strToU8(
      `<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"><m:file-entry m:full-path="/" m:media-type="application/vnd.oasis.opendocument.${type}"/><m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>`.replace(
        /\bm(?=[:=])/g,
        'manifest',
      ),
    ),
    'content.xml': strToU8(
      `<office:document-content ${['office', 'text', 'table', 'presentation'].map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`).join(' ')} xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"><office:body><office:${type}>${body}</office:${type}></office:body></office:document-content>`,
    ),
  });
