/** The English wording that ties a date to an assessment, or shows that it belongs to something else. */

const anyOf = (...words: string[]): RegExp => new RegExp(String.raw`\b(?:${words.join('|')})\b`, 'i');

const DUE_WORDS = [
  'due|deadline|until|closes?|last day to submit',
  String.raw`submit(?:ted)?|submissions?|upload(?:ed)?|(?:hand|turn)(?:ed)?(?: \w+)? in`,
];
const MOVED_WORDS = [
  'moved?|moving|postponed?|rescheduled?|changed|brought forward',
  'extend(?:ed|ing)?|extension|pushed|pushing',
];
/** Things that go with an assessment and have dates of their own. */
const SIDE_MATTER_WORDS = [
  'review|revision|prep|office hours?|help session|q&a|study (?:guide|session|group)',
  'grades?|marks|scores?|results?|solutions?|answers|feedback|regrades?',
  'regist(?:er|ration)|sign[- ]?ups?|conflicts?|accommodations?|survey|evaluations?',
];

export const DUE = anyOf(...DUE_WORDS);
export const MOVED = anyOf(...MOVED_WORDS);
export const SETS_DATE = anyOf(...DUE_WORDS, ...MOVED_WORDS);
export const IS_DUE = anyOf(...DUE_WORDS, ...MOVED_WORDS, 'by');
export const HAPPENS = anyOf(
  'is|are|be|on|have|has|takes? place|held|scheduled|set for|starts?|begins?|sit|write',
);

/** Between two dates, these put the second in the place of the first. */
export const REPLACES = anyOf(...DUE_WORDS, ...MOVED_WORDS, 'now');
/** After these, "from Monday to Friday" means Friday. */
export const MOVED_OR_OPEN = anyOf(...MOVED_WORDS, 'open');

export const IS_SIDE_MATTER = anyOf(...SIDE_MATTER_WORDS);
export const LEADS_TO_SIDE_MATTER = new RegExp(String.raw`${IS_SIDE_MATTER.source}(?: \w+){0,4} $`, 'i');

/** Between an assessment and a date, these say that the date is for something else. */
export const UNTIES = anyOf(
  ...SIDE_MATTER_WORDS,
  'post(?:ed)?|released?|assigned|opens?|(?:un)?available|out|published|updated|revised|accessed',
  'returned|back(?! to)|graded|marked|discuss(?:ed)?|go over',
  'cover(?:s|ed|ing)?|(?<!submitted |uploaded )through|up to|since|after',
  'was|were|took|had|not|no(?! later)|cancell?ed',
  '(?<!following |next |this )week|period|every|each|break|recess|holidays?',
  'see you|(?<!in[ -]|during |of |before )(?:class|lectures?)',
);

/** Straight before a date, these mark it as the old one, or as no single day. */
export const SUPERSEDED =
  /\b(?:not|instead of|rather than|originally|previously|was|week of|every|each|after|last)(?: (?:due|on|for|the|scheduled|planned|set))* ?\(?$/i;
/** Soon after a date. */
export const CALLED_OFF = /^[^,;]{0,30}\b(?:cancell?ed|called off|went)\b/i;
/** Straight before an assessment. */
export const DENIED =
  /\b(?:no|not (?:be|have) an?|cancell?(?:ed|ing)(?: the)?|last (?:year|term|semester)['’]s|past|sample|old) (?:\w+ )?$/i;
/** Before an assessment, these make the date one for what the teacher does with it. */
export const TEACHER_ACTS =
  /\b(?:discuss|go(?:ing)? over|return|(?:hand|give) (?:back|out)|talk about|post|releas|grading|marking)/i;
/** In "the material for Quiz 4 on Monday" the date belongs to what governs the assessment. */
export const GOVERNED =
  /\b(?:for|with|without|on|about|of|from|before|after)(?: \w+ing)?(?: (?:the|your|our|an?))? $/i;
/** In "good luck on the exam tomorrow" it does not. */
export const KEEPS_SUBJECT = anyOf(
  ...DUE_WORDS,
  ...MOVED_WORDS,
  'date|time|luck|prepare|study|ready|reminder|forget',
);

export const CLAUSE_BREAK = /;|, (?:and|but|so|while)\b| but | so /;
/** As in "Midterm (20%): March 4". */
export const PUNCTUATION_ONLY = /^[\s:,()~–—-]*(?:(?:\([^()]*\)|date|in[- ]class)[\s:,(–—-]*)?$/i;
/** As in "It is due on Friday". */
export const REFERS_BACK =
  /^(?:(?:it|they)(?: is| are|['’]s| will)|(?:the |new )*(?:due|deadline|date)\b|(?:please )?(?:submit|upload|hand|turn) (?:it|them)\b)/i;
