import type { Problem } from '../../../model/listing.ts';
import { parseEach, type Entries } from '../../wire.ts';
import { isLocked } from './fields.ts';
import { attempt } from '../../source-error.ts';
import { optionalList, type Run } from './run.ts';
import * as wire from './wire.ts';

export interface ModuleEntry {
  module: wire.Module;
  item: wire.ModuleItem;
}

/** A course's modules. Pages, files and downloads lean on them too, so a failure is data here and never thrown. */
export interface Modules {
  /** Those whose items are all known. */
  whole: { module: wire.Module; items: wire.ModuleItem[] }[];
  entries: ModuleEntry[];
  hidden: boolean;
  problem?: Problem;
}

export async function readModules({ api }: Run, course: string): Promise<Modules> {
  const path = `/courses/${course}/modules`;
  const list = await optionalList(() =>
    api.all(wire.courseModule, 'the modules', path, { 'include[]': ['items', 'content_details'] }),
  );

  async function itemsOf({ id, items }: wire.Module): Promise<Entries<wire.ModuleItem>> {
    const what = "a module's items";
    if (items) return parseEach(wire.moduleItem, items, what);
    const query = { 'include[]': 'content_details' };
    const { value, problem } = await attempt(() =>
      api.all(wire.moduleItem, what, `${path}/${id}/items`, query),
    );
    return value ?? { items: [], problem };
  }

  const modules = await Promise.all(
    list.items.map(async (module) => ({ module, ...(await itemsOf(module)) })),
  );
  return {
    whole: modules.filter(({ problem }) => !problem),
    entries: modules.flatMap(({ module, items }) => items.map((item) => ({ module, item }))),
    hidden: list.hidden,
    problem: list.problem ?? modules.find(({ problem }) => problem)?.problem,
  };
}

export function isOpen({ module, item }: ModuleEntry): boolean {
  return module.state !== 'locked' && !isLocked(item.content_details ?? {});
}

/** Whether opening the item would tick off a requirement in the student's name. */
export function awaitsView({ completion_requirement: requirement }: wire.ModuleItem): boolean {
  return requirement?.type === 'must_view' && requirement.completed !== true;
}
