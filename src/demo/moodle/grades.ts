import type { CampusCourse } from '../campus.ts';
import { escapeHtml } from '../markup.ts';
import { activitiesOf, type Activity } from './activities.ts';
import { int, serviceFunction, type ServiceFunction } from './arguments.ts';
import { idIn, openCourse, Refusal, requireCourse, requireSelf, seconds, type View } from './site.ts';

interface Total {
  /** Out of 100, hidden grades included. */
  percent?: number;
  /** A hidden grade blanks every total above it. */
  blanked: boolean;
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

function categoryTotal(course: CampusCourse, groupId: number): Total {
  const graded = course.work.filter((work) => work.groupId === groupId && work.grade);
  const possible = sum(graded.map(({ points }) => points));
  return {
    percent: possible > 0 ? (100 * sum(graded.map(({ grade }) => grade?.score ?? 0))) / possible : undefined,
    blanked: graded.some(({ grade }) => !grade?.released),
  };
}

/** Each category's `share` is today's: one with no grade yet gives its weight to the others. */
function totalsOf(course: CampusCourse): {
  categories: (Total & { id: number; share: number })[];
  total: Total;
} {
  const groups = course.groups.map((group) => ({ ...group, ...categoryTotal(course, group.id) }));
  const counted = sum(groups.map(({ percent, weight }) => (percent === undefined ? 0 : weight)));
  const categories = groups.map((group) => ({
    ...group,
    share: group.percent === undefined || counted === 0 ? 0 : group.weight / counted,
  }));
  const percent = counted > 0 ? sum(categories.map((each) => each.share * (each.percent ?? 0))) : undefined;
  return { categories, total: { percent, blanked: groups.some(({ blanked }) => blanked) } };
}

const shown = ({ percent, blanked }: Total): number | undefined => (blanked ? undefined : percent);

function columns(bare: boolean, score: number | undefined, max: number, share?: number): object {
  const grade = {
    graderaw: score === undefined ? null : Number(score.toFixed(5)),
    gradeformatted: score?.toFixed(2) ?? '-',
  };
  if (bare) return grade;
  const percentageformatted = score === undefined ? '-' : `${((100 * score) / max).toFixed(2)} %`;
  const weightraw = share === undefined ? undefined : Number(share.toFixed(5));
  return {
    ...grade,
    grademin: 0,
    grademax: max,
    rangeformatted: `0&ndash;${max}`,
    percentageformatted,
    weightraw,
  };
}

function workRow({ id, modname, title, work }: Activity, bare: boolean): object[] {
  const gradeishidden = work?.grade?.released === false;
  if (!work || (gradeishidden && !work.hiddenUntil)) return [];
  const { scale } = work;
  const grade = gradeishidden ? undefined : work.grade;
  const row = {
    id: idIn('grade', id),
    itemtype: 'mod',
    itemmodule: modname,
    itemnumber: modname === 'forum' ? 1 : 0,
    iteminstance: idIn('instance', id),
    // The filter never reaches this name.
    itemname: `<span lang="en" class="multilang">${escapeHtml(title)}</span><span lang="de" class="multilang">Aufgabe</span>`,
    cmid: idIn('cm', id),
    categoryid: idIn('instance', work.groupId),
    scaleid: null,
    gradeishidden,
    gradedatesubmitted: work.draft ? 1 : null,
    gradedategraded: grade ? seconds(grade.gradedAt) : null,
    feedback: escapeHtml(grade?.comment ?? ''),
    ...columns(bare, grade?.score, scale?.length ?? work.points, grade ? 0.5 : 0),
    ...(scale && { gradeformatted: scale[(grade?.score ?? 0) - 1] ?? '-' }),
    ...(scale && !bare && { grademin: 1, rangeformatted: `${scale[0] ?? ''}&ndash;${scale.at(-1) ?? ''}` }),
  };
  return [row];
}

function gradeItems(view: View, course: CampusCourse): object[] {
  const bare = view.quirks.courses?.[course.id]?.bareGradebook ?? false;
  const activities = activitiesOf(view, course);
  const totalRow = (itemtype: string, id: number, total: Total, share?: number): object => ({
    id: idIn('grade', id),
    itemtype,
    itemname: null,
    iteminstance: idIn('instance', id),
    categoryid: null,
    gradedategraded: total.percent === undefined ? null : seconds(view.campus.now),
    feedback: '',
    ...columns(bare, shown(total), 100, share),
  });
  const { categories, total } = totalsOf(course);
  return [
    ...categories.flatMap((category) => [
      ...activities
        .filter(({ work }) => work?.groupId === category.id)
        .flatMap((each) => workRow(each, bare)),
      totalRow(
        'category',
        category.id,
        category,
        total.blanked && !category.blanked ? undefined : category.share,
      ),
    ]),
    totalRow('course', course.id, total),
  ];
}

function gradesTable({ campus }: View, course: CampusCourse): object[] {
  const heading = ({ id, name }: { id: number; name: string }, level: number): object => ({
    itemname: {
      id: `cat_${idIn('instance', id)}_${campus.student.id}`,
      class: `level${level} d${level} b1b b1t category column-itemname`,
      content: `<div><a data-categoryid=${idIn('instance', id)} href="#"><i title="Collapse"></i></a> <span>${escapeHtml(name)}</span></div>`,
    },
  });
  const total = ({ id }: { id: number }): object => ({
    itemname: {
      id: `row_${idIn('grade', id)}_${campus.student.id}`,
      class: 'level2 d2 baggt b2b column-itemname',
      content: '<div><img class="icon itemicon" title="Simple weighted mean of grades"> Total</div>',
    },
  });
  return [
    heading(course, 1),
    ...course.groups.flatMap((group) => [heading(group, 2), { leader: {} }, [], total(group)]),
  ];
}

function report(build: (view: View, course: CampusCourse) => object): ServiceFunction {
  return serviceFunction({ courseid: int, userid: int.optional() }, (view, { courseid, userid }) => {
    const course = requireCourse(view, courseid);
    requireSelf(view, userid);
    if (view.quirks.courses?.[course.id]?.gradebookClosed) throw new Refusal('nopermissiontoviewgrades');
    return { ...build(view, course), warnings: [] };
  });
}

export const gradeFunctions: Record<string, ServiceFunction> = {
  gradereport_user_get_grade_items: report((view, course) => ({
    usergrades: [{ gradeitems: gradeItems(view, course) }],
  })),
  gradereport_user_get_grades_table: report((view, course) => ({
    tables: [{ tabledata: gradesTable(view, course) }],
  })),
  gradereport_overview_get_course_grades: serviceFunction({}, (view) => ({
    grades: view.campus.courses
      .filter(({ id }) => openCourse(view, idIn('course', id)) && !view.quirks.courses?.[id]?.gradebookClosed)
      .map((course) => {
        const percent = shown(totalsOf(course).total);
        return {
          courseid: idIn('course', course.id),
          grade: percent?.toFixed(2) ?? '-',
          rawgrade: percent?.toFixed(5) ?? null,
        };
      }),
    warnings: [],
  })),
};
