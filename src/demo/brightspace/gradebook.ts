import type { CampusCourse } from '../campus.ts';
import { instant, richText } from './payload.ts';
import type { CourseScene } from './quirks.ts';
import { columnId, visibleWork, type Work } from './work.ts';

type Group = CampusCourse['groups'][number];

export const PRIVATE_COMMENT = 'For staff only: watch this student.';

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const workIn = (scene: CourseScene, groupId: number): Work[] =>
  visibleWork(scene).filter((work) => work.groupId === groupId);

/** Percent of its category: by points, or evenly where the category drops a score, as Brightspace demands. */
function shareOf(scene: CourseScene, work: Work): number {
  const peers = workIn(scene, work.groupId);
  if (scene.course.groups.find(({ id }) => id === work.groupId)?.dropLowest) return 100 / peers.length;
  return (100 * work.points) / (sum(peers.map(({ points }) => points)) || 1);
}

function column(scene: CourseScene, work: Work): object {
  return {
    MaxPoints: work.points,
    IsBonus: false,
    ExcludeFromFinalGradeCalculation: false,
    Id: columnId(work),
    Name: work.title,
    ShortName: '',
    GradeType: 'Numeric',
    CategoryId: work.groupId,
    // A gradebook of points still sends a weight, which means nothing.
    Weight: scene.own.points ? 10 : shareOf(scene, work),
    AssociatedTool: { ToolId: 19, ToolItemId: work.id },
    IsHidden: false,
  };
}

export function columns(scene: CourseScene): object[] {
  return [
    ...visibleWork(scene).map((work) => column(scene, work)),
    ...(scene.own.textGrades ?? []).map(({ id, name }) => ({
      Id: id,
      Name: name,
      GradeType: 'Text',
      CategoryId: 0,
    })),
  ];
}

export function categories(scene: CourseScene): object[] {
  return scene.course.groups.map((group) => ({
    Id: group.id,
    Grades: workIn(scene, group.id).map((work) => column(scene, work)),
    Name: group.name,
    ExcludeFromFinalGrade: false,
    Weight: scene.own.points ? null : group.weight,
    NumberOfHighestToDrop: 0,
    NumberOfLowestToDrop: group.dropLowest ?? 0,
  }));
}

function value(id: number, name: string, type: number, displayed: string): object {
  return {
    DisplayedGrade: displayed,
    GradeObjectIdentifier: String(id),
    GradeObjectName: name,
    GradeObjectType: type,
    Comments: richText(),
    PrivateComments: richText(PRIVATE_COMMENT),
    LastModified: null,
    ReleasedDate: null,
  };
}

function scored({ own }: CourseScene, score: number, outOf: number, weight: number): object {
  return {
    PointsNumerator: score,
    PointsDenominator: outOf,
    WeightedNumerator: own.points ? null : (weight * score) / (outOf || 1),
    WeightedDenominator: own.points ? null : weight,
  };
}

const percent = (score: number, outOf: number): string =>
  `${Math.round((1e4 * score) / (outOf || 1)) / 100} %`;

/** A category's released values, after the subtotal row that Brightspace mixes in with them. */
function valuesIn(scene: CourseScene, group: Group): object[] {
  const released = workIn(scene, group.id).flatMap((work) =>
    work.grade?.released ? [{ work, ...work.grade }] : [],
  );
  if (released.length === 0) return [];
  const ratio = ({ score, work }: { score: number; work: Work }): number => score / (work.points || 1);
  const kept = released
    .toSorted((a, b) => ratio(b) - ratio(a))
    .slice(0, Math.max(1, released.length - (group.dropLowest ?? 0)));
  const possible = sum(kept.map(({ work }) => work.points));
  const earned =
    group.dropLowest && !scene.own.points
      ? Math.round((100 * possible * sum(kept.map(ratio))) / kept.length) / 100
      : sum(kept.map(({ score }) => score));
  return [
    {
      ...value(group.id, group.name, 9, percent(earned, possible)),
      ...scored(scene, earned, possible, group.weight),
    },
    ...released.map(({ work, score, comment, gradedAt }) => ({
      ...value(columnId(work), work.title, 1, percent(score, work.points)),
      ...scored(scene, score, work.points, (group.weight * shareOf(scene, work)) / 100),
      Comments: richText(comment),
      LastModified: instant(gradedAt),
    })),
  ];
}

export function myValues(scene: CourseScene): object[] {
  return [
    ...scene.course.groups.flatMap((group) => valuesIn(scene, group)),
    ...(scene.own.textGrades ?? []).map(({ id, name, text }) => value(id, name, 4, text)),
  ];
}

export function finalValue(scene: CourseScene): object | undefined {
  const { course, own } = scene;
  if (own.finalGrade === undefined) return undefined;
  return {
    ...value(course.id + 9_000_000, 'Final Calculated Grade', 7, percent(own.finalGrade, 100)),
    ...scored(scene, own.finalGrade, 100, 100),
    OrgUnitId: String(course.id),
  };
}
