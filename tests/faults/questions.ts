import { TOOLS } from '../../src/mcp/catalogue.ts';

const INPUTS = {
  search: [{ query: 'entropy' }, { query: 'token session cookie verifier' }],
  project_grade: [{ course: 'c1' }],
  get_outline: [{ course: 'c1' }],
  list_changes: [{ since: 'm0' }],
  list_records: [{ kind: 'staff' }],
};
const BY_REF = ['read', 'view_page', 'compare_versions'];

/** Calls every tool, and those that take a ref for each of `refs`. Gives all that they said, refusals included. */
export async function askEverything(client, refs) {
  const answers = [];
  for (const { name } of TOOLS) {
    const inputs = BY_REF.includes(name)
      ? (name === 'read' ? refs : refs.slice(0, 1)).map((ref) => ({ ref }))
      : (INPUTS[name] ?? [{}]);
    for (const input of inputs) answers.push(await client.callTool({ name, arguments: input }));
  }
  return answers;
}

export function allRefs(student) {
  return student.workspace(async ({ db }) => {
    const items = await db.selectFrom('items').select('id').orderBy('kind').execute();
    return items.map(({ id }) => `i${id}`);
  });
}
