import type { CampusWork } from '../campus.ts';
import { activityId, attachment, instant, richText } from './payload.ts';
import type { CourseScene, WorkQuirks } from './quirks.ts';

export interface Work extends CampusWork {
  own: WorkQuirks;
}

/** Ids that the campus has no need of are made from those that it has. */
export const columnId = (work: CampusWork): number => work.id + 7_000_000;
export const forumId = ({ course }: CourseScene): number => course.id + 8_000_000;
const rubricId = (work: CampusWork): number => work.id + 6_000_000;
const GROUP_ID = 55;

export function visibleWork({ course, quirks }: CourseScene): Work[] {
  return course.work
    .map((work) => ({ ...work, own: quirks.work?.[work.id] ?? {} }))
    .filter(({ own }) => !own.hidden);
}

/** What one tool lists. */
export function listedWork(scene: CourseScene, kind: CampusWork['kind']): Work[] {
  return visibleWork(scene).filter((work) => work.kind === kind && !work.own.inContent?.only);
}

export function folder(work: Work): object {
  const { opensAt, closesAt, own } = work;
  const named = { RubricId: rubricId(work), Name: 'Marking guide' };
  return {
    Id: work.id,
    CategoryId: null,
    Name: work.title,
    CustomInstructions: richText(work.html),
    Attachments: work.attachments.map(attachment),
    TotalFiles: -1,
    UnreadFiles: -1,
    TotalUsers: -1,
    TotalUsersWithSubmissions: -1,
    Availability:
      (opensAt ?? closesAt) === undefined
        ? null
        : {
            StartDate: instant(opensAt),
            EndDate: instant(closesAt),
            StartDateAvailabilityType: opensAt === undefined ? null : 1,
            EndDateAvailabilityType: closesAt === undefined ? null : '1',
          },
    IsHidden: false,
    Assessment: { ScoreDenominator: work.points, Rubrics: own.rubric?.apart ? [named] : rubrics(work) },
    DropboxType: own.handIn === 'group' ? 1 : 2,
    GroupTypeId: own.handIn === 'group' ? 5 : null,
    DueDate: instant(work.dueAt),
    DisplayInCalendar: true,
    NotificationEmail: null,
    LinkAttachments: (own.links ?? []).map(({ name, url }, LinkId) => ({
      LinkId,
      LinkName: name,
      Href: url,
    })),
    ActivityId: activityId('dropbox', work.id),
    SubmissionType: own.handIn === 'paper' ? 2 : 0,
    CompletionType: own.handIn === 'paper' ? 3 : 0,
    AllowableFileType: 0,
    GradeItemId: columnId(work),
  };
}

export function rubrics(work: Work): object[] {
  if (!work.own.rubric) return [];
  const cell = (text: string): object => ({
    Description: richText(text),
    Feedback: richText(),
    Points: null,
  });
  return [
    {
      RubricId: rubricId(work),
      Name: 'Marking guide',
      Description: richText(),
      RubricType: 1,
      ScoringMethod: 1,
      RubricStateId: 0,
      Visibility: ['always', 'with-feedback', 'never'].indexOf(work.own.rubric.visibility),
      IsScoreVisibleToAssessedUsers: true,
      CriteriaGroups: [
        {
          Name: 'Criteria',
          Levels: [
            { Id: 2, Name: 'Strong', Points: work.points },
            { Id: 1, Name: 'Weak', Points: 0 },
          ],
          Criteria: [
            {
              Id: 1,
              Name: 'Reasoning',
              Cells: [cell('Every step is justified.'), cell('Steps are missing.')],
            },
          ],
        },
      ],
      OverallLevels: [],
    },
  ];
}

/** The student or their group, wrapped around what they handed in. */
export function mySubmissions({ campus: { student } }: CourseScene, work: Work): object[] {
  const { submittedAt, grade, own } = work;
  if (submittedAt === undefined && !grade?.released) return [];
  const submission = {
    Id: work.id,
    SubmittedBy: { Identifier: String(student.id), DisplayName: student.name },
    SubmissionDate: instant(submittedAt),
    Comment: richText(),
    Files: own.submittedFile ? [attachment(own.submittedFile)] : [],
  };
  return [
    {
      Entity:
        own.handIn === 'group'
          ? { EntityId: GROUP_ID, EntityType: 'Group', Name: 'Group 4' }
          : { EntityId: student.id, EntityType: 'User', DisplayName: student.name },
      Status: grade ? (grade.released ? 3 : 2) : 1,
      Feedback: feedback(work),
      Submissions: submittedAt === undefined ? [] : [submission],
      CompletionDate: instant(submittedAt),
    },
  ];
}

/** How the feedback route names whoever handed the work in. */
export function entityPath({ campus }: CourseScene, { own }: Work): string {
  return own.handIn === 'group' ? `group/${GROUP_ID}` : `user/${campus.student.id}`;
}

/** Draft feedback is sent too, so that a client which ignores `IsGraded` is caught. */
function feedback(work: Work): object | null {
  const { grade, own } = work;
  if (!grade) return null;
  const assessment = {
    RubricId: rubricId(work),
    OverallScore: grade.score,
    OverallFeedback: richText(),
    OverallLevel: null,
    CriteriaOutcome: [
      { CriterionId: 1, LevelId: 2, Score: grade.score, Feedback: richText('Clearly argued.') },
    ],
  };
  return {
    Score: grade.score,
    Feedback: richText(grade.comment),
    IsGraded: grade.released,
    GradedSymbol: null,
    Files: own.feedbackFile ? [attachment(own.feedbackFile)] : [],
    Links: [],
    RubricAssessments: own.rubric ? [assessment] : [],
  };
}

export const QUIZ_PASSWORD = 'proctor-only-7731';

export function quiz(work: Work): object {
  return {
    QuizId: work.id,
    Name: work.title,
    IsActive: true,
    GradeItemId: columnId(work),
    Instructions: { Text: richText('<p>Notes that the teacher switched off.</p>'), IsDisplayed: false },
    Description: { Text: richText(work.html), IsDisplayed: true },
    StartDate: instant(work.opensAt),
    EndDate: instant(work.closesAt),
    DueDate: instant(work.dueAt),
    SubmissionTimeLimit: { IsEnforced: false, ShowClock: false, TimeLimitValue: 120 },
    AttemptsAllowed: { IsUnlimited: false, NumberOfAttemptsAllowed: 2 },
    Password: QUIZ_PASSWORD,
    NotificationEmail: null,
    CalcTypeId: 4,
    ActivityId: activityId('quiz', work.id),
  };
}

export function forums(scene: CourseScene): object[] {
  const forum = {
    ForumId: forumId(scene),
    Name: 'Class discussions',
    Description: richText(),
    IsHidden: false,
  };
  return listedWork(scene, 'discussion').length > 0 ? [forum] : [];
}

export function discussionTopic(work: Work): object {
  return {
    TopicId: work.id,
    Name: work.title,
    Description: richText(work.html),
    StartDate: instant(work.opensAt),
    EndDate: instant(work.closesAt),
    DueDate: instant(work.dueAt),
    ScoreOutOf: work.points,
    IsLocked: false,
    IsHidden: false,
    MustPostToParticipate: false,
  };
}

export function posts({ course }: CourseScene, work: Work): object[] {
  return (work.own.posts ?? []).map(({ author, html }, index) => ({
    PostId: index + 1,
    ThreadId: 1,
    ParentPostId: index === 0 ? null : 1,
    Subject: work.title,
    Message: richText(html),
    DatePosted: instant(course.startsAt + index),
    LastEditedDate: null,
    PostingUserDisplayName: author,
    IsDeleted: false,
    Attachments: [],
  }));
}
