import { ageText, nowText, type Viewpoint } from '../text/dates.ts';
import { count, joined, some } from '../text/words.ts';
import type { Coverage, Gap } from './gaps.ts';

const MOST_PLACES = 4;

/** One short line when all is well, and otherwise each gap with its code, cause and fix. */
export function coverageLines(coverage: Coverage, view: Viewpoint): string[] {
  const { readAt, gaps, notOfferedBy, excludedCourses } = coverage;
  const age = readAt === undefined ? undefined : `read ${ageText(readAt, view.now)}`;
  const verdict =
    gaps.length === 0
      ? joined(['Complete', age], ', ')
      : joined([count(gaps.length, 'gap'), age && `oldest data ${age}`], '; ');
  const absent = notOfferedBy.length > 0 && `Not offered by ${notOfferedBy.join(', ')}.`;
  const excluded =
    excludedCourses.length > 0 && `Not synced, by your settings: ${some(excludedCourses, MOST_PLACES)}.`;
  return [
    joined([`${verdict}.`, absent, excluded, `Now: ${nowText(view)}.`], ' '),
    ...gaps.map((gap) => gapLine(gap, view)),
  ];
}

export function gapLine({ code, account, places, cause, lastReadAt, fix }: Gap, { now }: Viewpoint): string {
  const where = joined([account, placesText(places)], ', ');
  return joined(
    [
      `Gap [${code}]${where && ` ${where}`}:`,
      cause,
      lastReadAt !== undefined && `Last read ${ageText(lastReadAt, now)}.`,
      fix && `Fix: ${fix}.`,
    ],
    ' ',
  );
}

/** Lists the resources together where they fail in the same courses, as they do when a course or an account fails. */
function placesText(places: Gap['places']): string {
  const coursesOf = new Map<string, string[]>();
  for (const { resource, course } of places) {
    coursesOf.set(resource, [...(coursesOf.get(resource) ?? []), ...(course ? [course] : [])]);
  }
  const resourcesOf = new Map<string, string[]>();
  for (const [resource, courses] of coursesOf) {
    const where = some(courses, MOST_PLACES);
    resourcesOf.set(where, [...(resourcesOf.get(where) ?? []), resource]);
  }
  return [...resourcesOf]
    .map(([where, resources]) => joined([some(resources, MOST_PLACES), where], ' in '))
    .join('; ');
}
