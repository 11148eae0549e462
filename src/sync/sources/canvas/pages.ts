import { isDeepStrictEqual } from 'node:util';
import type { ItemKey, Observation } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import { labelled } from '../../item-fields.ts';
import { once } from '../../once.ts';
import { attempt, hasCode, SourceError } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import { isLocked, titleOf } from './fields.ts';
import { linksOf, pagePath, withLinks } from './links.ts';
import { awaitsView, isOpen, type ModuleEntry, type Modules } from './modules.ts';
import { richText } from './rich-text.ts';
import { contained, distinct, optionalList, recheck, withItsFiles, type Observed, type Run } from './run.ts';
import * as wire from './wire.ts';

/** The ways in which a page is named. A slug follows the title, and a module gives no page id. */
interface Names {
  slug: string;
  id?: string;
  item?: string;
}

/** Canvas also finds a page by its id or its title, which no slug looks like. */
const OTHER_NAME = /^\d+$|[A-Z\s:]/;

export interface PageLeads {
  modules: Promise<Modules>;
  /** The course's other items, whose texts may link to pages. */
  linking: () => Promise<Observation[]>;
}

/** Reads the listed pages. Where the Pages tab is hidden, reads those that modules, the home and links lead to. */
export async function readPages(run: Run, course: string, leads: PageLeads): Promise<Listing<Observation>> {
  const [list, known, modules] = await Promise.all([
    optionalList(() => run.api.all(wire.page, 'the page list', `/courses/${course}/pages`)),
    run.known({ resource: 'pages', course }),
    leads.modules,
  ]);
  const reader = pageReader(run, course, known, modules);
  const rows = list.items;
  const visited = new Set(rows.map(({ url }) => url));
  const isNew = (slug: string): boolean => !visited.has(slug) && Boolean(visited.add(slug));

  const results = await Promise.all([
    ...rows.map((row) => contained(() => reader.listed(row))),
    ...reader.moduleSlugs.filter(isNew).map((slug) => contained(() => reader.inModule(slug))),
  ]);
  // Only the whole of the modules can show that opening a page ticks nothing off.
  if (list.hidden && !modules.problem) {
    results.push(await contained(reader.front));
    let reached = [...(await leads.linking()), ...itemsOf(results)];
    for (const { kind, memo } of reached) if (kind === 'page' && memo?.slug) visited.add(memo.slug);
    while (reached.length > 0) {
      const slugs = linksOf(reached, run.root).pages.flatMap((link) =>
        link.course === course ? [link.slug] : [],
      );
      const found = await Promise.all(
        slugs.filter(isNew).map((slug) => contained(() => reader.linked(slug))),
      );
      results.push(...found);
      reached = itemsOf(found);
    }
  }
  return listingOf(distinct(itemsOf(results)), [
    list.problem,
    list.hidden ? modules.problem : undefined,
    ...results.map(({ problem }) => problem),
  ]);
}

const itemsOf = (results: Entries<Observation>[]): Observation[] => results.flatMap(({ items }) => items);

interface PageReader {
  moduleSlugs: string[];
  listed(row: wire.Page): Promise<Observed>;
  inModule(slug: string): Promise<Observed>;
  linked(slug: string): Promise<Observed>;
  front: () => Promise<Observed>;
}

function pageReader(
  run: Run,
  course: string,
  known: Map<ItemKey, Observation>,
  modules: Modules,
): PageReader {
  const { api, root } = run;
  const stored = [...known.values()].filter(({ kind }) => kind === 'page');
  const indexBy = (name: string): Map<string | undefined, Observation> =>
    new Map(stored.flatMap((page) => (page.memo?.[name] ? [[page.memo[name], page]] : [])));
  const [byId, byItem, bySlug, byRoute] = [indexBy('id'), indexBy('item'), indexBy('slug'), indexBy('route')];

  const entries = new Map<string, ModuleEntry>();
  for (const entry of modules.entries) {
    const slug = entry.item.type === 'Page' ? entry.item.page_url : undefined;
    const other = slug === undefined ? undefined : entries.get(slug);
    if (slug && !(other && isOpen(other))) entries.set(slug, entry);
  }
  const awaitingView = modules.entries.filter(({ item }) => item.type === 'Page' && awaitsView(item));

  function storedAs({ id, item, slug }: Names): Observation | undefined {
    const namesake = bySlug.get(slug);
    // A new page may take the slug that a renamed one gave up.
    const isAnother = id !== undefined && namesake?.memo?.id !== undefined;
    return byId.get(id) ?? byItem.get(item) ?? (isAnother ? undefined : namesake);
  }

  function bare(names: Names, title: string | undefined): Observation {
    const { slug, id, item } = names;
    const before = storedAs(names);
    const fresh = id ? `page:${id}` : item ? `page:item-${item}` : `page:${course}:${slug}`;
    const pageId = id ?? before?.memo?.id;
    return {
      key: before?.key ?? fresh,
      kind: 'page',
      title: titleOf(title, slug),
      url: root + pagePath(course, slug),
      memo: { slug, ...(pageId && { id: pageId }), ...(item && { item }) },
    };
  }

  function withBody(
    page: Observation,
    html: string | undefined,
    memo: Record<string, string>,
  ): Promise<Observation[]> {
    const text = richText(html, root);
    const facts = labelled({
      Text: !html && "None was given. The page is empty, or made with Canvas's block editor",
    });
    return withLinks(
      run,
      course,
      { ...page, locked: false, body: text.markdown, facts, memo: { ...page.memo, ...memo } },
      [text],
    );
  }

  /** Counts as no view, but ignores locks: it is only for a page that Canvas has shown as unlocked. */
  const latest = (slug: string, summary?: 'true'): Promise<wire.Revision> =>
    api.one(wire.revision, 'a page', `${pagePath(course, slug)}/revisions/latest`, { summary });

  async function bodyOf(slug: string): Promise<string | undefined> {
    try {
      return (await latest(slug)).body;
    } catch (error) {
      if (!hasCode(error, 'closed', 'not-found')) throw error;
      throw new SourceError('incomplete', 'Canvas shows a page but would not give its text.');
    }
  }

  const summaryOf = once((slug: string) => latest(slug, 'true'));

  /** A link may use the former slug of a renamed page that is in a module after all. Their revisions then agree. */
  async function mayAwaitView(slug: string): Promise<boolean> {
    const viewable = awaitingView.filter(isOpen);
    if (viewable.length === 0) return false;
    const linked = await summaryOf(slug);
    if (linked.revision_id === '1' && !OTHER_NAME.test(slug)) return false;
    const others = await Promise.all(viewable.map(({ item }) => summaryOf(item.page_url ?? slug)));
    return others.some((other) => isDeepStrictEqual(other, linked));
  }

  /** Honours locks, but counts as a view of a page in a module. */
  async function opened(route: string): Promise<Observation[]> {
    const row = await api.one(wire.page, 'a page', route);
    if (entries.has(row.url)) return [];
    const page = bare({ slug: row.url, id: row.page_id }, row.title);
    return isLocked(row)
      ? [{ ...page, locked: true, memo: { ...page.memo, route } }]
      : withBody(page, row.body, { route });
  }

  const carried = (page: Observation | undefined): Observation[] | undefined =>
    page && withItsFiles(page, known);

  /** A page whose text cannot be fetched stays as it was, or is listed without one. */
  async function orAsBefore(page: Observation, read: () => Promise<Observation[]>): Promise<Observed> {
    const { value, problem } = await attempt(read);
    return value ?? { items: carried(known.get(page.key)) ?? [page], problem };
  }

  return {
    moduleSlugs: [...entries.keys()],

    async listed(row) {
      const entry = entries.get(row.url);
      const page = bare({ slug: row.url, id: row.page_id, item: entry?.item.id }, row.title);
      if (isLocked(row) || (entry && !isOpen(entry))) return [{ ...page, locked: true }];
      const before = known.get(page.key);
      const revision = String(row.updated_at ?? run.now);
      if (run.depth !== 'deep' && before?.memo?.revision === revision) return withItsFiles(before, known);
      return orAsBefore(page, async () => withBody(page, await bodyOf(row.url), { revision }));
    },

    async inModule(slug) {
      const entry = entries.get(slug);
      const page = bare({ slug, item: entry?.item.id }, entry?.item.title);
      if (!entry?.item.content_details || !isOpen(entry)) return [{ ...page, locked: true }];
      const before = known.get(page.key);
      const isSame = before?.body !== undefined && before.title === page.title && before.memo?.slug === slug;
      return orAsBefore(page, () =>
        recheck(run, `page ${course} ${slug}`, isSame ? carried(before) : undefined, async () =>
          withBody(page, await bodyOf(slug), {}),
        ),
      );
    },

    linked(slug) {
      const route = pagePath(course, slug);
      return recheck(
        run,
        `page ${course} ${slug}`,
        carried(byRoute.get(route) ?? bySlug.get(slug)),
        async () => ((await mayAwaitView(slug)) ? [] : opened(route)),
      );
    },

    async front() {
      const route = `/courses/${course}/front_page`;
      const before = carried(byRoute.get(route));
      return awaitingView.length > 0
        ? (before ?? [])
        : recheck(run, `front page ${course}`, before, () => opened(route));
    },
  };
}
