import * as z from 'zod';
import {
  files,
  fileSchema,
  flag,
  id,
  number,
  optionalList,
  optionalObject,
  text,
  time,
  unlessDenied,
} from './values.ts';

export const sectionSchema = z.object({
  id,
  name: text,
  summary: text,
  visible: unlessDenied,
  uservisible: unlessDenied,
  availabilityinfo: text,
  /** A subsection names the instance of the module that stands for it. */
  component: text,
  itemid: number,
  modules: optionalList(z.unknown()),
});

export const moduleSchema = z.object({
  id,
  modname: z.string(),
  instance: number,
  name: text,
  description: text,
  uservisible: unlessDenied,
  availabilityinfo: text,
  dates: optionalList(z.object({ dataid: text, timestamp: time })),
  contents: optionalList(fileSchema.extend({ type: text, content: text, sortorder: number })),
});
export type Module = z.infer<typeof moduleSchema>;
export type Section = Omit<z.infer<typeof sectionSchema>, 'modules'> & { modules: Module[] };

/** `id` is the instance, which calls about one activity take. Items are keyed by the course module. */
const activity = z.object({ id, course: id, name: text, intro: text, introfiles: files });

export const assignmentSchema = activity.extend({
  cmid: id,
  /** Absent until the work opens, if the teacher wants it so. */
  intro: z.string().nullish(),
  allowsubmissionsfromdate: time,
  duedate: time,
  cutoffdate: time,
  /** The maximum. 0 is no grade, and below 0 is a scale. */
  grade: number,
  nosubmissions: flag,
  teamsubmission: flag,
  introattachments: files,
});
export type Assignment = z.infer<typeof assignmentSchema>;

export const assignmentCoursesSchema = z.array(z.object({ assignments: z.array(z.unknown()) }));

const plugins = optionalList(
  z.object({
    fileareas: optionalList(z.object({ files })),
    editorfields: optionalList(z.object({ text })),
  }),
);
export type Plugins = z.infer<typeof plugins>;

const submission = optionalObject(z.object({ status: text, timemodified: time, plugins }));

const status = z.object({
  /** Absent for someone who may not submit, such as an auditor. */
  lastattempt: optionalObject(z.object({ submission, teamsubmission: submission, extensionduedate: time })),
  /** Absent while the grade is hidden. */
  feedback: optionalObject(z.object({ gradefordisplay: text, plugins })),
  warnings: z.array(z.unknown()).optional(),
});
/** An answer with nothing in it must not pass for work with no extension. */
export const statusSchema = status.refine(({ lastattempt, warnings }) => lastattempt ?? warnings);
export type Status = z.infer<typeof statusSchema>;

export const quizSchema = activity.extend({
  coursemodule: id,
  timeopen: time,
  timeclose: time,
  timelimit: number,
  /** 0 is unlimited. */
  attempts: number,
  grade: number,
});
export type Quiz = z.infer<typeof quizSchema>;

export const attemptsSchema = z.object({
  attempts: z.array(z.object({ state: text, timefinish: time })),
});

export const forumSchema = activity.extend({
  cmid: id,
  type: text,
  duedate: time,
  cutoffdate: time,
  grade_forum: number,
});
export type Forum = z.infer<typeof forumSchema>;

/** A thread with its first post. `id` is that post's, and `discussion` the thread's. */
export const threadSchema = z.object({
  id,
  discussion: id,
  subject: text,
  message: text,
  userid: number,
  userfullname: text,
  created: time,
  /** Moves with a reply, and not with an edit. */
  timemodified: time,
  numreplies: z.coerce.number().catch(0),
  attachments: files,
  messageinlinefiles: files,
});
export type Thread = z.infer<typeof threadSchema>;

export const postsSchema = z.object({
  posts: z.array(
    z.object({
      id,
      message: text,
      timecreated: time,
      author: z.object({ id: number, fullname: text }).nullish(),
    }),
  ),
});
export type Post = z.infer<typeof postsSchema>['posts'][number];

/** A page or a label. */
export const materialSchema = activity.extend({ coursemodule: id, content: text, contentfiles: files });
export type Material = z.infer<typeof materialSchema>;
