const list = (text: string): string[] => text.trim().split(/\s+/);

/** Roughly in order of frequency in English prose. */
export const STOPWORDS = list(`
the of and to a in is that for it as with be on by this are we or at from an not which can if have has
was but one all its each they will their there when than then more so these also two only into other what
you how between any such may some where no do does because same both about were been would most over under
first must our after before through many very why while those out up much should here now just who them
`);

export const SYLLABLES = list(`
ab ac al an ar bel bi bor cal cen chro cor cu dal de di dro ec el en fer fi for gan gen gra hel hy id im
ka lam lex li lo lu mag mer mi mo nar ne no nu ob or pal per pho pi qua ra ren ri sal sco sem si sta sul
tan ter ti tro ul ur val ver vi zo
`);

/** Each set is the forms of one word, so that stemming has work to do. */
export const ENDINGS = [
  ['ate', 'ates', 'ated', 'ation'],
  ['ize', 'izes', 'izing', 'ization'],
  ['ic', 'ics', 'ical', 'ically'],
  ['ent', 'ents', 'ence', 'ently'],
  ['on', 'ons', 'onal', 'onic'],
];

export const SUBJECTS = [
  ['PHY', 'Mechanics', 'Waves and Optics', 'Electromagnetism', 'Quantum Physics', 'Thermal Physics'],
  ['MAT', 'Calculus', 'Linear Algebra', 'Probability', 'Real Analysis', 'Numerical Methods'],
  ['CSE', 'Programming', 'Data Structures', 'Operating Systems', 'Compilers', 'Computer Networks'],
  ['BIO', 'Cell Biology', 'Genetics', 'Ecology', 'Physiology', 'Neuroscience'],
  ['ECO', 'Microeconomics', 'Macroeconomics', 'Econometrics', 'Game Theory', 'Public Finance'],
  ['HIS', 'The Ancient World', 'Medieval Europe', 'Atlantic Empires', 'Modern China', 'The Cold War'],
];

export const SURNAMES = list(
  'Abara Bergstrom Castellanos Dhillon Eze Fontaine Grewal Hayashi Iyer Jansen Kowalczyk',
);

export const BUILDINGS = list('Harmon Whitcombe Larkin Ostrander Pell');
