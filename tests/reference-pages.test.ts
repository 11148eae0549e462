import { expect, test } from 'vitest';
import { referencePages } from '../scripts/reference-pages.ts';

test.for(Object.keys(referencePages))('docs/%s matches the definitions', async (name) => {
  await expect(referencePages[name]).toMatchFileSnapshot(`../docs/${name}`);
});
