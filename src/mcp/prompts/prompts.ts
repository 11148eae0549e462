import type { Prompt as PromptDescription } from '@modelcontextprotocol/sdk/types.js';
import { UsageError } from '../../model/user-error.ts';
import { quoted } from '../text/quoting.ts';
import { joined } from '../text/words.ts';

type Given = Partial<Record<string, string>>;

interface Prompt extends PromptDescription {
  /** The request, in the student's voice, one paragraph to an entry. */
  paragraphs(given: Given): (string | undefined)[];
}

const course = { name: 'course', description: 'A course code or name' };
const onlyFor = (name?: string): string | undefined =>
  name && `Keep to the course ${quoted(name)}: pass it as \`course\`.`;
const GAPS = 'If an answer reports a gap, tell me first what may be missing and how to fix it.';

const PROMPTS: Prompt[] = [
  {
    name: 'weekly_plan',
    title: 'Plan my week',
    description: 'A day-by-day study plan around classes, deadlines and exams.',
    arguments: [{ name: 'hours', description: 'Hours free for study this week' }, course],
    paragraphs: ({ hours, course }) => [
      'Plan my next seven days. Call get_briefing with days 14, and get_schedule. Use read on the larger pieces of work to judge their size.',
      onlyFor(course),
      hours && `The time that I have for study, in hours: ${quoted(hours)}.`,
      'Give me a short plan for each day, around my classes. Put first what is overdue and still accepted, then go by date and by share of the grade. Finish work a day early where possible, and spread revision for exams over several days. Say which durations are your guesses, and what to drop if it does not all fit.',
      'List any unconfirmed dates apart, with their quotations, for me to check.',
      GAPS,
    ],
  },
  {
    name: 'exam_tutor',
    title: 'Tutor me for an exam',
    description: "One question at a time from the course's own material, with citations.",
    arguments: [
      { ...course, required: true },
      { name: 'topic', description: 'An exam, or a topic to practise' },
    ],
    paragraphs: ({ course = '', topic }) => [
      `Tutor me for ${topic ? quoted(topic) : 'my next exam'} in ${quoted(course)}.`,
      'First find out when the exam is and what it covers: get_schedule with exams, search for a study guide or announcement, and get_outline. The feedback in get_grades shows my weak spots. Then read the material itself, and use view_page where a figure or formula matters.',
      "Ask me one question at a time, and wait for my answer. Draw each from the course's own material, in its notation. If I am wrong, give a hint before the solution. After each, cite the title, ref and page or slide. Say so when you go beyond the material. Come back later to what I got wrong, and when I stop, list what to reread.",
      'Do not solve work that I still have to hand in.',
      GAPS,
    ],
  },
  {
    name: 'catch_up',
    title: 'Catch me up',
    description: 'What happened while I was away, and what to do first.',
    arguments: [{ name: 'since', description: 'A date, or yesterday, 3d, 2w (default 1w)' }, course],
    paragraphs: ({ since = '1w', course }) => [
      `Catch me up. Call get_briefing and list_changes, both with since ${quoted(since)}, and read any announcement whose excerpt is not enough.`,
      onlyFor(course),
      'Start with what needs action now: overdue work, dates that moved earlier, and exams. Then sum up new grades, announcements and materials by course, with refs. Mark unconfirmed dates as such. End with the three things that I should do first.',
      GAPS,
    ],
  },
];

export function describePrompts(): PromptDescription[] {
  return PROMPTS.map(({ name, title, description, arguments: inputs }) => ({
    name,
    title,
    description,
    arguments: inputs,
  }));
}

/** Hosts send empty text for an argument that was left blank. */
export function promptText(name: string, written: Record<string, string> = {}): string {
  const prompt = PROMPTS.find((each) => each.name === name);
  if (!prompt) {
    const names = PROMPTS.map((each) => each.name).join(', ');
    throw new UsageError(`There is no prompt ${quoted(name)}. The prompts are: ${names}.`);
  }
  const given: Given = Object.fromEntries(Object.entries(written).filter(([, value]) => value.trim()));
  const missing = prompt.arguments?.find((each) => each.required && !given[each.name]);
  if (missing) throw new UsageError(`${name} needs a ${missing.name}.`);
  return joined(prompt.paragraphs(given), '\n\n');
}
