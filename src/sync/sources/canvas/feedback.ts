import { joined, signed } from './fields.ts';
import { plainText, richText } from './rich-text.ts';
import type { Run } from './run.ts';
import type * as wire from './wire.ts';

export function rubricOf(assignment: wire.Assignment, root: string): string {
  const line = (row: { description?: string; long_description?: string; points?: number }): string => {
    const points = showsPoints(assignment) && row.points !== undefined && `(${row.points} points)`;
    const detail = richText(row.long_description, root).markdown.replace(/\s+/g, ' ');
    return joined(': ', [joined(' ', [plainText(row.description), points]), detail]);
  };
  return assignment.rubric
    .flatMap((criterion) => [
      `- ${line(criterion)}`,
      ...criterion.ratings.map((rating) => `  - ${line(rating)}`),
    ])
    .join('\n');
}

/** How the student's work was marked against the rubric. */
export function rubricMarksOf(assignment: wire.Assignment): string {
  const marks = new Map(Object.entries(assignment.submission?.rubric_assessment ?? {}));
  const lines = assignment.rubric.flatMap((criterion) => {
    const mark = marks.get(criterion.id ?? '');
    if (!mark) return [];
    const rating = criterion.ratings.find(({ id }) => id !== undefined && id === mark.rating_id);
    const points =
      showsPoints(assignment) &&
      mark.points !== undefined &&
      joined(' of ', [`${mark.points}`, criterion.points?.toString()]);
    const verdict = joined('. ', [joined(', ', [points, rating?.description]), plainText(mark.comments)]);
    return verdict ? [`- ${criterion.description ?? 'Criterion'}: ${verdict}`] : [];
  });
  return lines.join('\n');
}

export function commentsOf({ profile }: Run, submission: wire.Submission | undefined): string {
  const comments = (submission?.submission_comments ?? []).map((comment) => {
    const recording = Boolean(comment.media_comment) && '(with a recording, which plays only in Canvas)';
    const text = joined(' ', [plainText(comment.comment), recording]);
    return signed(comment.author_name, comment.created_at, profile.time_zone, text);
  });
  return comments.join('\n\n');
}

function showsPoints({ rubric_settings, restrict_quantitative_data }: wire.Assignment): boolean {
  return !rubric_settings?.hide_points && !restrict_quantitative_data;
}
