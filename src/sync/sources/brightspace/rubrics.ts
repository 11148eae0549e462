import { markdownTable } from '../../../readers/table.ts';
import type { Course } from './course.ts';
import { markdownOf, paragraphs } from './prose.ts';
import type { Rubric, RubricAssessment } from './wire/coursework.ts';

const VISIBILITY = { always: 0, withFeedback: 1 };
const DRAFT = 2;

/** The API also sends rubrics that Brightspace's own pages keep from the student. */
export function visibleRubrics(rubrics: Rubric[], hasFeedback: boolean): Rubric[] {
  return rubrics.filter(
    ({ RubricStateId, Visibility = VISIBILITY.always }) =>
      RubricStateId !== DRAFT &&
      (Visibility === VISIBILITY.always || (Visibility === VISIBILITY.withFeedback && hasFeedback)),
  );
}

function withPoints(rubric: Rubric, text: string | undefined, points: number | undefined): string {
  const isShown = points !== undefined && rubric.IsScoreVisibleToAssessedUsers !== false;
  return [text, isShown && `(${points} ${points === 1 ? 'point' : 'points'})`].filter(Boolean).join(' ');
}

export function rubricText(course: Course, rubric: Rubric): string | undefined {
  // A criterion's cells pair with the levels by position.
  const tables = (rubric.CriteriaGroups ?? []).map(({ Name = '', Levels, Criteria }) =>
    markdownTable([
      [Name, ...Levels.map((level) => withPoints(rubric, level.Name, level.Points))],
      ...Criteria.map(({ Name = '', Cells }) => [
        Name,
        ...Cells.map((cell) => withPoints(rubric, markdownOf(course, cell.Description), cell.Points)),
      ]),
    ]),
  );
  return paragraphs(rubric.Name, ...tables);
}

export function assessmentText(
  course: Course,
  rubric: Rubric,
  assessment: RubricAssessment,
): string | undefined {
  const rows = (rubric.CriteriaGroups ?? []).flatMap(({ Levels, Criteria }) =>
    Criteria.flatMap(({ Id, Name = '' }) => {
      const outcome = assessment.CriteriaOutcome.find(({ CriterionId }) => CriterionId === Id);
      const level = Levels.find((each) => each.Id === outcome?.LevelId);
      return outcome
        ? [[Name, withPoints(rubric, level?.Name, outcome.Score), markdownOf(course, outcome.Feedback)]]
        : [];
    }),
  );
  const overall = withPoints(rubric, assessment.OverallLevel?.Name, assessment.OverallScore);
  return paragraphs(
    `${rubric.Name ?? 'Rubric'} ${overall}`.trim(),
    rows.length > 0 ? markdownTable([['Criterion', 'Level', 'Comment'], ...rows]) : undefined,
    markdownOf(course, assessment.OverallFeedback),
  );
}
