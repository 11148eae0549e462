import * as z from 'zod';
import {
  attachments,
  choice,
  flag,
  id,
  instant,
  links,
  many,
  maybe,
  number,
  reference,
  richText,
  text,
  title,
} from './fields.ts';

export const rubric = z.object({
  RubricId: id,
  Name: text,
  RubricStateId: choice,
  Visibility: choice,
  IsScoreVisibleToAssessedUsers: flag,
  CriteriaGroups: maybe(
    z.array(
      z.object({
        Name: text,
        Levels: many(z.object({ Id: id, Name: text, Points: number })),
        Criteria: many(
          z.object({ Id: id, Name: text, Cells: many(z.object({ Description: richText, Points: number })) }),
        ),
      }),
    ),
  ),
});
export type Rubric = z.infer<typeof rubric>;

export const folder = z.object({
  Id: id,
  Name: title,
  CustomInstructions: richText,
  DueDate: instant,
  Availability: maybe(
    z.object({
      StartDate: instant,
      EndDate: instant,
      StartDateAvailabilityType: choice,
      EndDateAvailabilityType: choice,
    }),
  ),
  Attachments: attachments,
  LinkAttachments: links,
  // A rubric in a shape that we do not know must not cost the student the deadline.
  Assessment: maybe(z.object({ ScoreDenominator: number, Rubrics: many(rubric).catch([]) })),
  GradeItemId: reference,
  DropboxType: choice,
  SubmissionType: choice,
  IsHidden: flag,
  ActivityId: text,
});
export type Folder = z.infer<typeof folder>;

const rubricAssessment = z.object({
  RubricId: id,
  OverallScore: number,
  OverallFeedback: richText,
  OverallLevel: maybe(z.object({ Name: text })),
  CriteriaOutcome: many(z.object({ CriterionId: id, LevelId: reference, Score: number, Feedback: richText })),
});
export type RubricAssessment = z.infer<typeof rubricAssessment>;

/** The student or their group, wrapped around what they handed in. */
export const submitter = z.object({
  Entity: z.object({ EntityId: id, EntityType: text }),
  Status: choice,
  CompletionDate: instant,
  Submissions: many(
    z.object({
      Id: id,
      SubmittedBy: maybe(z.object({ DisplayName: text })),
      SubmissionDate: instant,
      Comment: richText,
      Files: attachments,
    }),
  ),
  Feedback: maybe(
    z.object({
      IsGraded: flag,
      Score: number,
      GradedSymbol: text,
      Feedback: richText,
      Files: attachments,
      Links: links,
      RubricAssessments: many(rubricAssessment).catch([]),
    }),
  ),
});
export type Submitter = z.infer<typeof submitter>;

const quizText = maybe(z.object({ Text: richText, IsDisplayed: flag }));

/** It also arrives with the quiz's password, which goes no further than this schema. */
export const quiz = z.object({
  QuizId: id,
  Name: title,
  IsActive: flag,
  StartDate: instant,
  EndDate: instant,
  DueDate: instant,
  GradeItemId: reference,
  ActivityId: text,
  Description: quizText,
  Instructions: quizText,
  SubmissionTimeLimit: maybe(z.object({ IsEnforced: flag, TimeLimitValue: number })),
  AttemptsAllowed: maybe(z.object({ IsUnlimited: flag, NumberOfAttemptsAllowed: number })),
});
export type Quiz = z.infer<typeof quiz>;

export const forum = z.object({ ForumId: id, Name: title, IsHidden: flag });

export const discussionTopic = z.object({
  TopicId: id,
  Name: title,
  Description: richText,
  StartDate: instant,
  EndDate: instant,
  DueDate: instant,
  ScoreOutOf: number,
  IsHidden: flag,
  MustPostToParticipate: flag,
});
export type Discussion = z.infer<typeof discussionTopic> & { forum: z.infer<typeof forum> };

export const post = z.object({
  PostId: id,
  Subject: text,
  Message: richText,
  DatePosted: instant,
  PostingUserDisplayName: text,
  IsDeleted: flag,
});

/** The documentation says `Id`, and servers send `ChecklistId`. */
export const checklist = z.union([
  z.object({ ChecklistId: id, Name: title }),
  z.object({ Id: id, Name: title }).transform(({ Id, Name }) => ({ ChecklistId: Id, Name })),
]);

export const checklistItem = z.object({
  ChecklistItemId: id,
  Name: title,
  Description: richText,
  DueDate: instant,
});
