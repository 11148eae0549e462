import { IANAZone } from 'luxon';
import * as z from 'zod';
import { RESOURCES } from './listing.ts';

const isTimeZone = (zone: string): boolean => IANAZone.isValidZone(zone);
const courseNames = z.array(z.string().min(1)).default([]);

/** `config.json`. The settings reference is generated from these descriptions. */
export const settingsSchema = z.strictObject({
  timeZone: z
    .string()
    .refine(isTimeZone, 'Give an IANA zone such as Europe/Berlin')
    .optional()
    .describe("The zone that times are shown in. By default the first school's, else this computer's."),
  courses: z
    .strictObject({
      include: courseNames.describe(
        'Sync only these courses, each by ref, code or full name. Empty means all.',
      ),
      exclude: courseNames.describe('Never sync these courses. What is already stored stays.'),
      current: courseNames.describe('Treat these courses as current, whatever their dates.'),
      archived: courseNames.describe('Treat these courses as archived, whatever their dates.'),
    })
    .prefault({}),
  sync: z
    .strictObject({
      skip: z
        .array(z.enum(RESOURCES).exclude(['courses']))
        .default([])
        .describe('Resources to leave out.'),
      deadlineMinutes: z
        .number()
        .positive()
        .default(30)
        .describe('A sync stops after this long; the next carries on.'),
      parallel: z
        .int()
        .min(1)
        .optional()
        .describe("Requests in flight. It can only lower a source's own limit."),
      perSecond: z
        .number()
        .positive()
        .optional()
        .describe("Requests a second. It can only lower a source's own limit."),
      timeoutSeconds: z.number().positive().default(30).describe('How long a school may stay silent.'),
      retryDelayMs: z
        .number()
        .min(0)
        .default(1000)
        .describe('The first wait before a retry. It doubles each time.'),
      userAgent: z
        .string()
        .min(1)
        .optional()
        .describe('The User-Agent to send, unless the sign-in brought its own.'),
      proxy: z.url().optional().describe('A proxy URL. By default HTTPS_PROXY and NO_PROXY apply.'),
      caFile: z.string().optional().describe('A PEM file of certificates to trust beside the built-in ones.'),
    })
    .prefault({}),
  signIn: z
    .strictObject({
      interactive: z
        .boolean()
        .default(true)
        .describe('Allow signing in by typing a password in the terminal.'),
      browserPath: z.string().optional().describe('The Chrome, Edge or Chromium to sign in with.'),
    })
    .prefault({}),
  files: z
    .strictObject({
      download: z.boolean().default(true).describe('Download files. When off, only their names are stored.'),
      maxFileMb: z.number().positive().default(100).describe('Larger files are skipped.'),
      maxTotalMb: z.number().positive().default(10_000).describe('The cap on all stored file bytes.'),
      media: z.boolean().default(false).describe('Download audio and video too.'),
      ocrSeconds: z.number().min(0).default(60).describe('Time for OCR in each sync. 0 turns it off.'),
      ocrLanguages: z
        .array(z.string().regex(/^[a-z_]+$/))
        .min(1)
        .default(['eng'])
        .describe('Tesseract languages. Each but eng needs its @tesseract.js-data package.'),
      libreOfficePath: z
        .string()
        .optional()
        .describe('The soffice program, where it is not found by itself.'),
    })
    .prefault({}),
  notifications: z
    .strictObject({
      desktop: z.boolean().default(false).describe('Show desktop notifications after scheduled syncs.'),
      command: z
        .string()
        .min(1)
        .optional()
        .describe('A shell command that gets each report on standard input, grades included.'),
      remindHours: z
        .number()
        .min(0)
        .max(336)
        .default(24)
        .describe('Remind once, this long before unsubmitted work is due. 0 turns it off.'),
    })
    .prefault({}),
  export: z
    .strictObject({
      calendar: z.string().min(1).optional().describe('An .ics file to refresh after every sync.'),
      files: z.string().min(1).optional().describe('A folder of course files to refresh after every sync.'),
    })
    .prefault({}),
  attendance: z
    .strictObject({
      requiredPercent: z
        .number()
        .min(1)
        .max(99)
        .default(75)
        .describe('The attendance that the school requires.'),
    })
    .prefault({}),
  brightspace: z
    .strictObject({
      discussionPosts: z.boolean().default(false).describe("Store classmates' posts in discussions."),
    })
    .prefault({}),
  moodle: z
    .strictObject({
      feedbackFiles: z
        .boolean()
        .default(false)
        .describe('Fetch feedback files of graded work. Moodle then logs "feedback viewed" in your name.'),
    })
    .prefault({}),
  vtop: z
    .strictObject({
      staffDirectory: z
        .boolean()
        .default(false)
        .describe('Store the whole staff directory, not just your teachers.'),
      semesters: z.array(z.string()).default([]).describe('Semester ids to treat as current.'),
    })
    .prefault({}),
});

export type Settings = z.infer<typeof settingsSchema>;
