import type { ItemKey } from '../../../model/item.ts';
import type { Problem } from '../../../model/listing.ts';
import { parseEach } from '../../wire.ts';
import type { Course } from './course.ts';
import { activityCodeIn, workByCode } from './quick-links.ts';
import { noneIfRefused } from './side-reads.ts';
import { headingFrom, headingOf, toolWhere, type Heading } from './tools.ts';
import { module, tableOfContents, topic, type Module, type Placed, type Topic } from './wire/content.ts';

export interface ModuleEntry {
  heading: Heading;
  wire: Module;
  locked: boolean;
  children: ItemKey[];
  /** Among the top-level modules. */
  position?: number;
}

export interface TopicEntry {
  /** Of the assignment, quiz or discussion, where the topic only points to one. */
  heading: Heading;
  wire: Topic;
  locked: boolean;
}

/** The course's content tree, laid flat. */
export interface Contents {
  modules: ModuleEntry[];
  /** By the topic's own id. */
  topics: Map<string, TopicEntry>;
  /** The topic that each path in the course's folder belongs to. */
  byPath: Map<string, ItemKey>;
  problem?: Problem;
}

const DEEPEST_MODULE = 40;

export async function readContents(course: Course): Promise<Contents> {
  const contents: Contents = { modules: [], topics: new Map(), byPath: new Map() };
  const isLocked = ({ IsLocked, StartDateTime = -Infinity, EndDateTime = Infinity }: Placed): boolean =>
    IsLocked === true || course.now < StartDateTime || course.now >= EndDateTime;

  function visible<T extends Placed>({ items, problem }: { items: T[]; problem?: Problem }): T[] {
    contents.problem ??= problem;
    return items.filter(({ IsHidden }) => !IsHidden);
  }

  async function addTopic(wire: Topic, locked: boolean): Promise<ItemKey> {
    const heading = await topicHeading(course, wire);
    contents.topics.set(wire.TopicId, { heading, wire, locked });
    if (wire.TypeIdentifier === 'File' && wire.Url && !contents.byPath.has(wire.Url))
      contents.byPath.set(wire.Url, heading.key);
    return heading.key;
  }

  async function addModule(
    wire: Module,
    locked: boolean,
    depth: number,
    position?: number,
  ): Promise<ItemKey> {
    const heading = headingOf(course, 'module', wire.ModuleId, wire.Title);
    const children: ItemKey[] = [];
    contents.modules.push({ heading, wire, locked, children, position });
    if (depth > DEEPEST_MODULE) {
      contents.problem ??= { code: 'too-large', cause: `Modules nest more than ${DEEPEST_MODULE} deep.` };
      return heading.key;
    }
    const parts = [
      ...visible(parseEach(topic, wire.Topics, 'a module')),
      ...visible(parseEach(module, wire.Modules, 'a module')),
    ];
    // A module's dates and locks hold for everything inside it.
    for (const part of inOrder(parts)) {
      const isShut = locked || isLocked(part);
      children.push(await ('TopicId' in part ? addTopic(part, isShut) : addModule(part, isShut, depth + 1)));
    }
    return heading.key;
  }

  const top = inOrder(visible(parseEach(module, await readTree(course), 'the table of contents')));
  for (const [position, wire] of top.entries()) await addModule(wire, isLocked(wire), 1, position);
  return contents;
}

function inOrder<T extends Placed>(parts: T[]): T[] {
  return parts.toSorted((a, b) => (a.SortOrder ?? 0) - (b.SortOrder ?? 0));
}

/** Asks for items outside their dates too, unless the school is known to refuse that. */
async function readTree(course: Course): Promise<unknown[]> {
  const read = async (query?: Record<string, string>): Promise<unknown[]> =>
    (await course.api.one(course.route('content/toc', 'the table of contents', query), tableOfContents))
      .Modules;
  const note = `dates-enforced:${course.id}`;
  if (course.memory.has(note)) return read();
  const whole = await read({ ignoreDateRestrictions: 'true' }).catch(noneIfRefused);
  if (whole) return whole;
  const tree = await read();
  course.memory.set(note, 'yes');
  return tree;
}

async function topicHeading(course: Course, wire: Topic): Promise<Heading> {
  const { TopicId, Title, Url = '', ActivityType, ToolItemId } = wire;
  const own = headingOf(course, 'topic', TopicId, Title);
  if (wire.TypeIdentifier === 'File') return { ...own, kind: /\.html?$/i.test(Url) ? 'page' : 'file' };

  const tool =
    ActivityType === undefined ? undefined : toolWhere(({ activityType }) => activityType === ActivityType);
  if (tool && ToolItemId) return headingOf(course, tool, ToolItemId, Title);
  // Older servers name the work only in the topic's quick link.
  const code = /[?&]type=(quiz|dropbox)\b/i.test(Url)
    ? activityCodeIn(URL.parse(Url, course.root))
    : undefined;
  const work = code === undefined ? undefined : await workByCode(course, code);
  // An external tool or a SCORM package that is graded is work.
  return (
    (work === undefined ? undefined : headingFrom(course, work, Title)) ??
    (wire.GradeItemId ? { ...own, kind: 'task' } : own)
  );
}
