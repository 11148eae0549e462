import * as z from 'zod';
import { escapeHtml } from '../markup.ts';
import { activitiesOf, requireActivity, richText, type Activity } from './activities.ts';
import { byCourses, int, serviceFunction, type ServiceFunction } from './arguments.ts';
import { activityList } from './courses.ts';
import { filesIn } from './files.ts';
import { coursesAsked, idIn, seconds, shuffled, type View } from './site.ts';

function assignmentEntry(view: View, activity: Activity): object {
  const { id, work, dates } = activity;
  return {
    id: idIn('instance', id),
    cmid: idIn('cm', id),
    course: idIn('course', activity.course.id),
    name: escapeHtml(activity.title),
    duedate: seconds(dates?.duedate),
    cutoffdate: seconds(work?.closesAt),
    allowsubmissionsfromdate: seconds(work?.opensAt),
    gradingduedate: seconds(activity.course.endsAt),
    grade: work?.scale ? -3 : work?.points,
    nosubmissions: Number(work?.offline ?? false),
    teamsubmission: Number(work?.team ?? false),
    intro: richText(view, activity),
    introfiles: [],
    introattachments: filesIn(view, activity, '/introattachment/'),
  };
}

function submissionStatus(view: View, activity: Activity): object {
  const { id, work } = activity;
  const row = (status: string, at: number | undefined, text = ''): object => ({
    status,
    timemodified: seconds(at),
    plugins: [
      { type: 'onlinetext', editorfields: [{ name: 'onlinetext', text }] },
      { type: 'file', fileareas: [{ area: 'submission_files', files: [] }] },
      { type: 'comments' },
    ],
  });
  const empty = view.traces.emptySubmissions.has(id) ? row('new', view.campus.now) : undefined;
  const draft = work?.draft ? row('draft', activity.course.startsAt, '<p>First thoughts.</p>') : undefined;
  const handedIn = work?.submittedAt && !work.offline ? row('submitted', work.submittedAt) : draft;
  if (!handedIn) view.traces.emptySubmissions.add(id);

  const grade = work?.grade?.released ? work.grade : undefined;
  const hasFeedback = work?.grade ? work.grade.released : work?.feedbackFile !== undefined;
  if (hasFeedback) view.traces.feedbackViewed.push(id);
  return {
    lastattempt: {
      ...(work?.team
        ? { submission: empty, teamsubmission: handedIn ?? empty }
        : { submission: handedIn ?? empty }),
      submissionsenabled: !work?.offline,
      extensionduedate: work?.extendedTo ? seconds(work.extendedTo) : work?.grade ? 0 : null,
      gradingstatus: work?.grade ? 'graded' : 'notgraded',
    },
    feedback: !hasFeedback
      ? undefined
      : {
          ...(grade && {
            grade: { grade: grade.score.toFixed(5) },
            gradefordisplay:
              work?.scale?.[grade.score - 1] ??
              `${grade.score.toFixed(2)}&nbsp;/&nbsp;${work?.points.toFixed(2) ?? ''}`,
            gradeddate: seconds(grade.gradedAt),
          }),
          plugins: [
            {
              type: 'comments',
              editorfields: [{ name: 'comments', text: escapeHtml(grade?.comment ?? '') }],
            },
            {
              type: 'file',
              fileareas: [{ area: 'feedback_files', files: filesIn(view, activity, '/feedback_files/') }],
            },
          ],
        },
    assignmentdata: [],
    warnings: [],
  };
}

const quizAttempts = serviceFunction(
  { quizid: int, status: z.literal('all').optional() },
  (view, { quizid }) => {
    const { work } = requireActivity(view, 'instance', quizid, 'quiz');
    const done = view.quirks.version === '5.0' && !work?.grade ? 'submitted' : 'finished';
    const attempt = work?.submittedAt
      ? { state: done, timefinish: seconds(work.submittedAt), sumgrades: work.grade?.released ? 1 : null }
      : work?.draft && { state: 'inprogress', timefinish: 0, sumgrades: null };
    return { attempts: attempt ? [{ id: 1, quiz: quizid, attempt: 1, ...attempt }] : [], warnings: [] };
  },
);

export const workFunctions: Record<string, ServiceFunction> = {
  mod_assign_get_assignments: serviceFunction(byCourses, (view, { courseids }) => {
    const { courses, warnings } = coursesAsked(view, courseids);
    const entries = courses.map((course) => {
      const all = activitiesOf(view, course).filter(({ modname }) => modname === 'assign');
      for (const { id } of all.filter(({ work }) => work?.restricted)) {
        warnings.push({
          item: 'module',
          itemid: idIn('cm', id),
          warningcode: '1',
          message: 'No access rights',
        });
      }
      const open = all.filter(({ work }) => !work?.restricted).map((each) => assignmentEntry(view, each));
      return { id: idIn('course', course.id), assignments: shuffled(view, open) };
    });
    return { courses: entries, warnings };
  }),
  mod_assign_get_submission_status: serviceFunction({ assignid: int }, (view, { assignid }) =>
    submissionStatus(view, requireActivity(view, 'instance', assignid, 'assign')),
  ),
  mod_quiz_get_quizzes_by_courses: activityList('quiz', 'quizzes', (_, { dates, work }) => ({
    timeopen: seconds(dates?.timeopen),
    timeclose: seconds(dates?.timeclose),
    timelimit: 1800,
    attempts: 2,
    grade: work?.points,
  })),
  mod_quiz_get_user_attempts: quizAttempts,
  mod_quiz_get_user_quiz_attempts: quizAttempts,
};
