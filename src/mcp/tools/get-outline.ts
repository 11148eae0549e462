import { deadlineOf, type Deadline } from '../../model/deadline.ts';
import { type ItemKind, WORK_KINDS } from '../../model/item.ts';
import { entriesOfKinds, type Entry } from '../../store/queries/entries.ts';
import { type Context, headed, type Heading } from '../context.ts';
import { fileGaps } from '../files/gaps.ts';
import { courseParam } from '../parameters.ts';
import { whenText } from '../text/dates.ts';
import { quoted } from '../text/quoting.ts';
import { joined, section } from '../text/words.ts';
import { defineTool } from '../tool.ts';

interface Node extends Heading {
  deadline?: Deadline;
  locked?: boolean;
  gone: boolean;
  folder?: string;
  children: Node[];
}

/** What is listed even where no module holds it, and under which heading. */
const LOOSE: Partial<Record<ItemKind, string>> = {
  page: 'Other pages',
  file: 'Other files',
  link: 'Other links',
  discussion: 'Other discussions',
  note: 'Imported notes',
};

export const getOutline = defineTool({
  name: 'get_outline',
  title: 'Course outline',
  description:
    "A course's modules, pages, files and imported notes as a tree, with refs for read. To find something by its content use search.",
  input: { course: courseParam },
  reads: ['outline', 'pages', 'files'],

  async query(_input, context) {
    const kinds = ['module', 'page', 'link', 'file', 'note', 'announcement', ...WORK_KINDS] as const;
    const entries = await entriesOfKinds(context.db, context.selection, kinds, { withGone: true });
    return outlineOf(entries, context);
  },

  covers: async (_result, context) => ({ gaps: await fileGaps(context) }),

  render({ modules, loose }, context) {
    const linesOf = (nodes: Node[], indent = ''): string[] =>
      nodes.flatMap((node) => [
        `${indent}- ${nodeText(node, context)}`,
        ...linesOf(node.children, `${indent}  `),
      ]);
    const lines = [
      ...section('Modules', linesOf(modules)),
      ...Object.entries(LOOSE).flatMap(([kind, heading]) =>
        section(heading, linesOf(loose.filter((node) => node.kind === kind))),
      ),
    ];
    return { lines, none: lines.length === 0 ? 'modules, pages or files' : undefined };
  },
});

function outlineOf(entries: Entry[], context: Context): { modules: Node[]; loose: Node[] } {
  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  const placed = new Set<Entry>();
  function nodeOf(entry: Entry, parent?: Entry): Node {
    // Only a module unfolds, and only once, so that a loop in a school's tree ends.
    const unfolds = entry.item.kind === 'module' && !placed.has(entry);
    placed.add(entry);
    const children = unfolds ? (entry.item.children ?? []).flatMap((key) => byKey.get(key) ?? []) : [];
    const { locked, file } = entry.item;
    return headed(entry, context, {
      deadline: deadlineOf(entry.item),
      locked,
      folder: file?.folder === parent?.item.title ? undefined : file?.folder,
      gone: entry.gone_at !== null,
      children: children.map((child) => nodeOf(child, entry)),
    });
  }

  const all = entries.filter(({ item, gone_at }) => item.kind === 'module' && gone_at === null);
  const nested = new Set(all.flatMap(({ item }) => item.children ?? []));
  const modules = all
    .filter(({ key }) => !nested.has(key))
    .sort((a, b) => (a.item.position ?? 0) - (b.item.position ?? 0))
    .map((entry) => nodeOf(entry));
  const loose = entries
    .filter((entry) => entry.item.kind in LOOSE && !placed.has(entry))
    .map((entry) => nodeOf(entry));
  return { modules, loose };
}

function nodeText({ title, ref, kind, deadline, locked, gone, folder }: Node, context: Context): string {
  return joined([
    `${quoted(title)} [${ref}]`,
    kind !== 'module' && (kind === 'note' ? 'imported snapshot' : kind),
    folder && `in ${quoted(folder)}`,
    deadline && `${deadline.kind} ${whenText(deadline.when, context)}`,
    locked && 'locked',
    gone && 'no longer visible',
  ]);
}
