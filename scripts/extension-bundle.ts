import { packExtension } from '@anthropic-ai/mcpb';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { build } from 'esbuild';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import manifest from '../extension/manifest.json' with { type: 'json' };
import project from '../package.json' with { type: 'json' };
import { TOOLS } from '../src/mcp/catalogue.ts';
import { AS_MODULES } from './bundling.js';
import { licenceNotices, NOTICES_FILE } from './licences.js';

const ICON_PIXELS = 512;

const ENTRY_POINTS = [
  'src/extension/launcher.ts',
  'src/extension/turn-thread.ts',
  'src/readers/sandbox/*.worker.ts',
];

/** These find their own files at run time, so those files are copied. Nothing else is taken from node_modules. */
const COPIED = {
  'pdf-parse': /^(?:package\.json|LICENSE|dist\/pdf-parse\/(?:esm\/.*\.js|cjs\/index\.cjs))$/,
  'pdfjs-dist':
    /^(?:package\.json|LICENSE|legacy\/build\/pdf(?:\.worker)?\.mjs|(?:cmaps|standard_fonts|wasm)\/.*)$/,
};

const FORBIDDEN_NAME =
  /(?:^|\/)(?:\.env[^/]*|\.npmrc|id_(?:rsa|ecdsa|ed25519)|http-token|credentials\/.*)$|\.(?:env|pem|key|p12|pfx|db|node)$/i;
const SECRET_SHAPES = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\n)+[\w+/]{20}/,
  // A Canvas token, then those of GitHub, npm, AWS and model providers.
  /\b\d{1,6}~[A-Za-z\d]{40,}/,
  /\b(?:gh[oprsu]|npm)_[A-Za-z\d]{36}\b/,
  /(?<![\w+/])AKIA[A-Z\d]{16}(?![\w+/])/,
  /\bsk-(?:ant|proj)-[\w-]{30}/,
];

/** Builds the Claude Desktop extension in an empty folder, so that it holds only what is named here. */
export async function packBundle(outputPath) {
  const folder = mkdtempSync(join(tmpdir(), 'coursepack-extension-'));
  try {
    await buildCode(folder);
    copyPdfLibraries(folder);
    await describe(folder);
    refuseSecrets(folder);
    if (!(await packExtension({ extensionPath: folder, outputPath, silent: true }))) {
      throw new Error('mcpb refused the bundle.');
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function refuseSecrets(folder) {
  for (const name of filesIn(folder)) {
    const text = readFileSync(join(folder, name), 'latin1');
    if (FORBIDDEN_NAME.test(name) || SECRET_SHAPES.some((shape) => shape.test(text))) {
      throw new Error(`${name} looks like a secret or a native addon, so nothing was packed.`);
    }
  }
}

async function buildCode(folder) {
  const outdir = join(folder, 'dist');
  const result = await build({
    ...AS_MODULES,
    entryPoints: ENTRY_POINTS,
    outdir,
    // officeparser can be bundled once its PDF reader and writer, which Coursepack never calls, are left out.
    external: [
      ...AS_MODULES.external.filter((name) => name !== 'officeparser'),
      'pdfjs-dist',
      'pdf-lib',
      'puppeteer',
    ],
  });
  writeFileSync(join(outdir, NOTICES_FILE), licenceNotices([result]));
}

function copyPdfLibraries(folder) {
  const pdfParse = createRequire(import.meta.url).resolve('pdf-parse');
  const folders = {
    'pdf-parse': join(dirname(pdfParse), '../../..'),
    'pdfjs-dist': dirname(createRequire(pdfParse).resolve('pdfjs-dist/package.json')),
  };
  for (const [name, source] of Object.entries(folders)) {
    for (const file of filesIn(source).filter((each) => COPIED[name].test(each))) {
      cpSync(join(source, file), join(folder, 'node_modules', name, file));
    }
  }
}

async function describe(folder) {
  const { name, version, license, type, imports } = project;
  const tools = TOOLS.map((tool) => ({ name: tool.name, description: tool.description }));
  const writeJson = (file, value) => writeFileSync(join(folder, file), JSON.stringify(value, undefined, 2));
  writeJson('manifest.json', { ...manifest, version, license, tools, prompts_generated: true });
  writeJson('package.json', { name, version, license, type, imports });
  cpSync('LICENSE', join(folder, 'LICENSE'));

  const icon = createCanvas(ICON_PIXELS, ICON_PIXELS);
  icon.getContext('2d').drawImage(await loadImage(readFileSync('extension/icon.svg')), 0, 0);
  writeFileSync(join(folder, manifest.icon), await icon.encode('png'));
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/'));
}
