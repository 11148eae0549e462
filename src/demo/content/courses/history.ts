import { outline, table, type CoursePlan } from '../plan.ts';

const revolutions = outline(
  'The revolutions of 1848.pptx',
  `
# The Vienna settlement
In 1815 the powers restored the old dynasties and agreed to keep a balance among themselves
Metternich's Carlsbad Decrees of 1819 censored the press and policed the universities
# The hungry forties
Potato blight from 1845 and a failed grain harvest in 1846 sent food prices soaring
Artisans faced both factory competition and a credit crisis
> Hunger explains the crowds, but not the demands. Keep the two apart in your essays.
# The springtime of the peoples
February: Louis-Philippe abdicates in Paris
March: Metternich flees Vienna, and barricades rise in Berlin and Milan
May: the Frankfurt Parliament meets to write a German constitution
# Why did the revolutions fail?
Liberals feared the workers, above all after the June Days
National movements turned against one another
The armies stayed loyal, and Russia intervened in Hungary
> Push back on the word failure: serfdom in the Habsburg lands was never restored.`,
);

const essayGuide = outline(
  'Essay guide.docx',
  `
# Making an argument
A thesis is a claim that a sensible reader could dispute. State it in your first paragraph, and let each later paragraph advance it. Deal with the strongest objection instead of hoping that nobody thinks of it.
# Using primary sources
Ask who wrote the document, for whom, and what they stood to gain. A police report and a memoir written forty years later are unreliable in different ways. Quote briefly, and explain what each quotation shows.
# Citations and length
Use Chicago style footnotes, with page numbers, and add a bibliography. The limit is 2,000 words, not counting the notes. Cite at least three primary sources and two historians.`,
);

export const history: CoursePlan = {
  code: 'HIST 1620',
  name: 'Europe in the Age of Revolutions',
  teacher: 'Dr. Ingrid Solheim',
  syllabus: `<p>Europe from the fall of the Bastille in 1789 to the Paris Commune of 1871, read through the words of those who lived it.</p>
<h2>Schedule</h2>${table(
    ['Date', 'Seminar', 'Due'],
    ['{day -13}', 'The French Revolution and Napoleon', 'Source analysis'],
    ['{day 13}', 'The revolutions of 1848', 'Essay 1'],
    ['{weekday 24}', 'Italian and German unification', 'Map quiz, in class'],
    ['{day 52}', 'The Paris Commune', 'Essay 2'],
  )}
<h2>Attendance</h2><p>You may miss two seminars without explanation. Each further absence lowers your participation grade.</p>
<h2>Extensions</h2><p>Everyone has one 48-hour extension, no questions asked. Email me before the deadline to use it.</p>`,
  groups: [
    { name: 'Essays', weight: 75 },
    { name: 'Participation', weight: 25 },
  ],
  classes: [{ weekday: 4, time: '14:00', minutes: 110, room: 'Ostrander Hall 12' }],
  exams: [],
  work: [
    {
      title: 'Source analysis',
      group: 'Essays',
      points: 50,
      due: -13,
      score: 43,
      html: '<p>In 800 words, set Olympe de Gouges’s Declaration of the Rights of Woman in its context.</p>',
      comment:
        'A sharp reading of the preamble. Your conclusion holds your real thesis: move it to the front.',
      canvas: {
        rubric: [
          { description: 'Argument', points: 20, earned: 16, comment: 'The thesis arrives late.' },
          { description: 'Use of evidence', points: 20, earned: 18 },
          { description: 'Style and citations', points: 10, earned: 9 },
        ],
      },
    },
    {
      title: 'Essay 1: Did 1848 fail?',
      group: 'Essays',
      points: 100,
      due: 13,
      files: [essayGuide],
      html: '<p>Were the revolutions of 1848 a failure? Compare two countries in at most 2,000 words, using three or more primary sources.</p>',
      canvas: {
        rubric: [
          { description: 'Argument', points: 40 },
          { description: 'Use of evidence', points: 40 },
          { description: 'Style and citations', points: 20 },
        ],
      },
    },
    {
      title: 'Essay 2: Nation and state',
      group: 'Essays',
      points: 100,
      due: 52,
      html: '<p>Did nationalists make Italy and Germany, or did states?</p>',
    },
    {
      title: 'Discussion: Tocqueville on the June Days',
      kind: 'discussion',
      group: 'Participation',
      points: 10,
      due: 6,
      html: '<p>How far can we trust Tocqueville as a witness? Post 200 words, and answer one classmate.</p>',
    },
    {
      title: 'Reading journal',
      group: 'Participation',
      points: 20,
      html: '<p>Keep a paragraph on each week’s reading. Hand it in whenever you have ten entries.</p>',
    },
  ],
  announcements: [
    {
      title: 'Visit to Special Collections',
      day: -1,
      html: '<p>Our next seminar starts in the library lobby, and we will handle pamphlets printed in 1848. Pencils only, and no drinks.</p>',
    },
  ],
  modules: [
    {
      title: 'Restoration and revolution',
      day: -8,
      files: [revolutions],
      pages: [
        {
          title: 'Readings on 1848',
          html: '<ul><li>Tocqueville, <em>Recollections</em>, part two</li><li>Marx, <em>The Eighteenth Brumaire of Louis Bonaparte</em>, chapter 1</li></ul><p>Both watched the same events. Note where they agree despite themselves.</p>',
        },
      ],
    },
  ],
};
