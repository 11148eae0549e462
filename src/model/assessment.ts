/** Each family holds the words for one kind of assessment, as regular expressions. The longer wording comes first. */
const FAMILIES = {
  midterm: 'mid[- ]?(?:term|semester|sem)(?: exam(?:ination)?| test)?|prelim(?:inary exam)?',
  final:
    'final (?:assessment test|exam(?:ination)?|test)|end[- ](?:of[- ])?(?:term|semester|sem) exam(?:ination)?',
  exam: 'exam(?:ination)?|test|viva|resit',
  quiz: 'quiz(?:ze)?',
  homework:
    '(?:digital )?assignment|homework|problem set|problem sheet|pset|hw|(?:ps|da)(?=[ -]?#?\\d)|coursework',
  worksheet: 'worksheet',
  lab: 'lab(?:oratory)?(?: report| write-?up| notebook)?',
  project: 'project(?: (?:proposal|report|milestone|presentation|demo))?',
  milestone: 'milestone|sprint|deliverable|checkpoint',
  essay: 'essay(?: draft)?|paper|thesis|dissertation',
  presentation: 'presentation',
  proposal: 'proposal',
  report: 'report',
  draft: 'draft',
  review: 'peer review',
  portfolio: 'portfolio',
  reflection: 'reflection|reading response|discussion post',
  cat: 'cat',
  /** A course's own short name, such as MP2. */
  code: String.raw`[a-z]{2,4}(?=\d\d?\b)`,
};
type Family = keyof typeof FAMILIES;

const QUALIFIER = 'final|first|second|third|fourth|practice|mock|make-?up|lab|oral|group|term|research';
const NUMBERS = ['one|first|i', 'two|second|ii', 'three|third|iii', 'four|fourth|iv', 'five|v', 'six|vi'];
const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b`;
/** A number that starts a date, a time or an amount is not the assessment's own. */
const NUMBER = String.raw`(?:[ -]?#?\d{1,2}(?:\.\d)?[a-d]?|[ -](?:one|two|three|four|five|six|i{1,3}|iv))(?![\w/%]|[:.-]\d| ?[ap]\.?m\b| ${MONTH}(?!\.? \d{1,2}(?![\d:]|\.\d| ?[ap]m)))`;
const KINDS = Object.entries(FAMILIES).map(([family, words]) => `(?<${family}>${words})`);
const ASSESSMENT = new RegExp(
  String.raw`\b(?:(?<qualifier>${QUALIFIER}) )??(?:${KINDS.join('|')}|(?<bare>final|fat))s?(?:(?<number>${NUMBER})|\b)`,
  'gi',
);

export interface Assessment {
  label: string;
  /** Where the text names it. */
  at: number;
  length: number;
  family: Family;
  number?: string;
  /** A word such as `practice` or `lab`, which makes it another assessment than the plain one. */
  variant?: string;
}

const isFamily = (name: string): name is Family => name in FAMILIES;

/** The assessments that a text names, in order. */
export function assessmentsIn(text: string): Assessment[] {
  return [...text.matchAll(ASSESSMENT)].flatMap((match) => {
    const { 0: label, index: at, groups = {} } = match;
    const family =
      Object.keys(FAMILIES)
        .filter(isFamily)
        .find((name) => groups[name]) ?? 'final';
    const around = {
      before: text.slice(Math.max(0, at - 20), at),
      after: text.slice(at + label.length, at + label.length + 20),
    };
    if (!(family === 'code' ? isCode(label, around) : isMeant(label, around))) return [];
    const qualifier = groups.qualifier?.toLowerCase().replace('-', '');
    const ordinal = qualifier && numberOf(qualifier);
    const number = groups.number ? numberOf(groups.number.replace(/^[ #-]+/, '')) : ordinal;
    return [{ label, at, length: label.length, family, number, variant: ordinal ? undefined : qualifier }];
  });
}

interface Around {
  before: string;
  after: string;
}

function isCode(label: string, { before, after }: Around): boolean {
  return (
    /^[A-Z]+\d+$/.test(label) &&
    (/^,? (?:is )?due\b/i.test(after) || (before === '' && /^(?:$|:)/.test(after)))
  );
}

/** Some of the words are everyday ones unless they are numbered, in capitals, or stand alone as a noun. */
function isMeant(label: string, { before, after }: Around): boolean {
  if (/^(?:cat|fat)/i.test(label)) return /^[CF]AT/.test(label);
  if (/^finals?$/i.test(label)) return /^(?:\s*(?:$|[^\w\s-])| (?:is|are|will|on|has|takes)\b)/.test(after);
  if (/^tests?$/i.test(label))
    return /(?:^|[^\w\s-]|\b(?:an?|the|y?our|next|class|unit|written|short|online|['’]s))\s*$/i.test(before);
  return true;
}

function numberOf(word: string): string | undefined {
  const lower = word.toLowerCase();
  if (/^\d/.test(lower)) return lower.replace(/^0(?=\d)/, '');
  const index = NUMBERS.findIndex((names) => names.split('|').includes(lower));
  return index < 0 ? undefined : String(index + 1);
}

const SITTINGS: Family[] = ['midterm', 'final', 'exam', 'cat'];

export const isSitting = ({ family }: Assessment): boolean => family === 'quiz' || SITTINGS.includes(family);

function isRehearsal({ variant }: Assessment): boolean {
  return variant === 'practice' || variant === 'mock' || variant === 'makeup';
}

/** Nothing in the two names tells them apart: "the exam" may be "Midterm 1". */
export function mayBeSame(a: Assessment, b: Assessment): boolean {
  if (a.family === 'code' || b.family === 'code') return a.label === b.label;
  const isKin =
    a.family === b.family ||
    a.label.toLowerCase().includes(b.family) ||
    b.label.toLowerCase().includes(a.family) ||
    ([a, b].every(({ family }) => SITTINGS.includes(family)) &&
      [a, b].some(({ family }) => family === 'exam'));
  return isKin && isRehearsal(a) === isRehearsal(b) && (!a.number || !b.number || a.number === b.number);
}

export function isSame(a: Assessment, b: Assessment): boolean {
  if (!mayBeSame(a, b) || a.number !== b.number) return false;
  if (a.number) return a.variant === b.variant;
  // Without a number, only a name that a course uses once can be trusted.
  const isSpecific = a.family === 'midterm' || a.family === 'final' || a.label.includes(' ');
  const words = ({ label }: Assessment): string => label.toLowerCase();
  return (
    isSpecific && a.family === b.family && (isSitting(a) ? a.variant === b.variant : words(a) === words(b))
  );
}
