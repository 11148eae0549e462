import type { Dates, ItemKey, ItemKind, Observation } from '../../../model/item.ts';
import type { Instant, When } from '../../../model/when.ts';
import { plain } from './text.ts';
import type { Module } from './wire/activities.ts';

/** What a date of an activity means. A quiz's closing time is both its deadline and its end. */
export const DATE_ROLES = ['opens', 'due', 'ends'] as const;
export type DateRole = (typeof DATE_ROLES)[number];

const ROLES = new Map<string, DateRole>([
  ['allowsubmissionsfromdate', 'opens'],
  ['timeopen', 'opens'],
  ['available', 'opens'],
  ['timeavailablefrom', 'opens'],
  ['submissionstart', 'opens'],
  ['assessmentstart', 'opens'],
  ['duedate', 'due'],
  ['submissionend', 'due'],
  ['assessmentend', 'due'],
  ['timeclose', 'ends'],
  ['deadline', 'ends'],
  ['timeavailableto', 'ends'],
]);

const KINDS = new Map<string, ItemKind>([
  ['assign', 'assignment'],
  ['quiz', 'quiz'],
  ['page', 'page'],
  ['book', 'page'],
  ['label', 'page'],
  ['resource', 'file'],
  ['folder', 'module'],
]);

/** An activity has three ids. Only the course module's is unique across kinds and found in every list. */
export const activityKey = (cmid: number): ItemKey => `activity:${cmid}`;

export const eventKey = (id: number | string): ItemKey => `event:${id}`;

export function datesFor(role: DateRole, at: When | undefined): Dates {
  return role === 'ends' ? { due: at, closes: at } : { [role]: at };
}

/** The fields on which every sighting of an activity must agree. */
export function activityItem(
  root: string,
  modname: string,
  cmid: number,
  name: string,
  kind?: ItemKind,
): Observation {
  return {
    key: activityKey(cmid),
    kind: kind ?? KINDS.get(modname) ?? 'link',
    title: plain(name),
    url: modname === 'label' ? undefined : `${root}/mod/${modname}/view.php?id=${cmid}`,
  };
}

export function moduleItem(root: string, module: Module): Observation {
  const { id, modname, name, uservisible } = module;
  const isWork =
    !KINDS.has(modname) && module.dates.some(({ dataid }) => (ROLES.get(dataid) ?? 'opens') !== 'opens');
  const kind = isWork ? (modname === 'forum' ? 'discussion' : 'task') : undefined;
  return {
    ...activityItem(root, modname, id, name, kind),
    origin: 'module',
    locked: !uservisible || undefined,
  };
}

export interface ActivityDate {
  item: Observation;
  role: DateRole;
  at: Instant;
}

/** The dates that the course page shows, with overrides applied. A workshop's peer review is work of its own. */
export function datesOf(root: string, module: Module): ActivityDate[] {
  return module.dates.flatMap(({ dataid, timestamp: at }) => {
    const role = ROLES.get(dataid);
    if (!role || at === undefined) return [];
    const item = moduleItem(root, module);
    if (!dataid.startsWith('assessment')) return [{ item, role, at }];
    return [
      { item: { ...item, key: `${item.key}:review`, title: `${item.title} (peer assessment)` }, role, at },
    ];
  });
}
