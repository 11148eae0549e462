import type { Observation } from '../../../model/item.ts';
import type { Listing } from '../../../model/listing.ts';
import { when } from '../../item-fields.ts';
import { SourceError } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import { datesOf, titleOf } from './fields.ts';
import { isOpen, type ModuleEntry, type Modules } from './modules.ts';
import { webUrl } from './rich-text.ts';
import { observeEach, type Run } from './run.ts';
import type * as wire from './wire.ts';

/** The items whose keys a module's entries must arrive at. */
export interface Targets {
  coursework: Entries<Observation>;
  pages: Observation[];
}

export async function readOutline(
  run: Run,
  course: string,
  modules: Modules,
  { coursework, pages }: Targets,
): Promise<Listing<Observation>> {
  if (modules.hidden) throw new SourceError('closed', 'Canvas does not let you see the modules.');
  if (modules.problem && modules.whole.length === 0)
    return { state: 'unavailable', problem: modules.problem };
  const pageKeys = new Map(pages.flatMap(({ key, memo }) => (memo?.slug ? [[memo.slug, key]] : [])));
  const work = new Map(
    coursework.items.flatMap((item) => [item.key, item.memo?.alias].map((name) => [name, item])),
  );

  /** A graded quiz or discussion goes by its assignment, which only the coursework can tell. */
  function workOf(kind: 'assignment' | 'quiz' | 'discussion', item: wire.ModuleItem): Observation {
    const name = `${kind}:${item.content_id ?? item.id}`;
    const graded = work.get(name);
    if (graded) return { key: graded.key, kind: graded.kind, title: graded.title };
    if (kind !== 'assignment' && coursework.problem) {
      throw new SourceError(
        'incomplete',
        "A module's quizzes and discussions cannot be told without the assignments.",
      );
    }
    return { key: name, kind, title: titleOf(item.title), dates: datesOf(item.content_details ?? {}) };
  }

  async function childOf(entry: ModuleEntry): Promise<Observation | undefined> {
    const { item } = entry;
    const title = titleOf(item.title);
    switch (item.type) {
      case 'SubHeader':
        return undefined;
      case 'Assignment':
        return workOf('assignment', item);
      case 'Quiz':
        return workOf('quiz', item);
      case 'Discussion':
        return workOf('discussion', item);
      case 'Page': {
        const key = pageKeys.get(item.page_url ?? '');
        return key === undefined ? undefined : { key, kind: 'page', title };
      }
      case 'File': {
        if (!item.content_id) return undefined;
        const key = await run.files.keyOfLink(course, { id: item.content_id, owner: `/courses/${course}` });
        return { key, kind: 'file', title };
      }
      default: {
        // An external tool opens only through Canvas, and its own address may carry a key.
        const address = item.type === 'ExternalUrl' && isOpen(entry) ? item.external_url : item.html_url;
        return {
          key: `link:${item.id}`,
          kind: 'link',
          title,
          url: webUrl(address, run.root),
          locked: !isOpen(entry),
        };
      }
    }
  }

  return observeEach({ items: modules.whole, problem: modules.problem }, async ({ module, items }, index) => {
    const children = (await Promise.all(items.map((item) => childOf({ module, item })))).flatMap(
      (child) => child ?? [],
    );
    const headings = items.flatMap(({ type, title }) =>
      type === 'SubHeader' && title ? [`- ${title}`] : [],
    );
    const observation: Observation = {
      key: `module:${module.id}`,
      kind: 'module',
      title: titleOf(module.name),
      url: `${run.root}/courses/${course}/modules#module_${module.id}`,
      body: headings.join('\n'),
      locked: module.state === 'locked',
      dates: { opens: when(module.unlock_at) },
      position: module.position ?? index + 1,
      children: [...new Set(children.map(({ key }) => key))],
    };
    return [observation, ...children.map((child): Observation => ({ ...child, origin: 'module' }))];
  });
}
