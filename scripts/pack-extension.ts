import { statSync } from 'node:fs';
import { VERSION } from '../src/model/package-file.ts';
import { packBundle } from './extension-bundle.ts';

const [path = `coursepack-${VERSION}.mcpb`] = process.argv.slice(2);
await packBundle(path);
console.log(`Packed ${path} (${(statSync(path).size / 2 ** 20).toFixed(1)} MB).`);
