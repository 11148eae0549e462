import { outline, table, type CoursePlan } from '../plan.ts';

const memory = outline(
  'Memory.pptx',
  `
# Three stages of memory
Encoding gets information in, storage keeps it, and retrieval gets it out
Forgetting can be a failure at any of the three
# Working memory
A small workspace that holds about four chunks at a time
Baddeley's model has a phonological loop, a visuospatial sketchpad and a central executive
> Read out twelve digits, then the same digits as three famous years.
# The forgetting curve
Ebbinghaus learned nonsense syllables and timed how long relearning took
Most of the loss comes early, and then the curve flattens
# How to study
The spacing effect: the same hours work better when spread over days
The testing effect: recalling beats rereading
> Rereading feels better because it is fluent. Fluency is not learning.`,
);

const learning = outline(
  'Learning and conditioning.pdf',
  `
# Classical conditioning
In classical conditioning a neutral stimulus comes to trigger a response by being paired with a stimulus that already does. Pavlov's dogs salivated at a sound that had predicted food. If the sound keeps coming without food the response fades, which is called extinction.
# Operant conditioning
In operant conditioning, behaviour is shaped by its consequences. Reinforcement makes a behaviour more likely, and punishment makes it less likely. Negative reinforcement is not punishment: it strengthens a behaviour by removing something unpleasant, as when buckling up silences the chime in a car.
# Schedules of reinforcement
Rewards can follow a number of responses or an interval of time, and either can be fixed or variable. A variable ratio schedule gives the steadiest responding and the slowest extinction. Slot machines and social media feeds both rely on it.`,
);

export const psychology: CoursePlan = {
  code: 'PSYC1010',
  name: 'Introduction to Psychology',
  teacher: 'Dr. Amélie Gagnon',
  syllabus: `<p>How people learn, remember and decide, and how we know. The class meets online.</p>
${table(['Assessment', 'Weight', 'Date'], ['Chapter quizzes', '30%', 'Every two weeks'], ['Research report', '30%', '{day 19}'], ['Final exam', '40%', '{weekday 54}'])}
<h2>Missed work</h2><p>A missed quiz can be made up only with a medical note. A late report loses 5% a day.</p>`,
  groups: [
    { name: 'Quizzes', weight: 30 },
    { name: 'Report', weight: 30 },
    { name: 'Final', weight: 40 },
  ],
  classes: [{ weekday: 1, time: '15:00', minutes: 80, room: 'Online' }],
  exams: [{ title: 'Final exam', day: 54, time: '18:00', minutes: 120, room: 'Online, proctored' }],
  work: [
    {
      title: 'Research methods quiz',
      kind: 'quiz',
      group: 'Quizzes',
      points: 15,
      due: -21,
      score: 12,
      html: '<p>Experiments, correlations and ethics.</p>',
    },
    {
      title: 'Learning quiz',
      kind: 'quiz',
      group: 'Quizzes',
      points: 15,
      due: -7,
      score: 14,
      html: '<p>Classical and operant conditioning.</p>',
    },
    {
      title: 'Memory quiz',
      kind: 'quiz',
      group: 'Quizzes',
      points: 15,
      opens: 3,
      due: 8,
      html: '<p>Fifteen questions in half an hour.</p>',
    },
    {
      title: 'Report proposal',
      group: 'Report',
      points: 10,
      due: -4,
      score: 8.5,
      unreleased: true,
      html: '<p>One page: your hypothesis, design and measures.</p>',
      comment: 'A clear hypothesis. Counterbalance the order of your word lists.',
    },
    {
      title: 'Research report',
      group: 'Report',
      points: 50,
      due: 19,
      html: '<p>Run your memory experiment on five friends, and write it up in APA style in 1,500 words.</p>',
    },
    { title: 'Final exam', group: 'Final', points: 80, html: '<p>Eighty multiple-choice questions.</p>' },
  ],
  announcements: [
    {
      title: 'Consent forms',
      day: -5,
      html: '<p>Everyone who takes part in your experiment must sign a consent form first. Keep the forms, and keep names out of your report.</p>',
    },
  ],
  modules: [
    { title: 'Learning', day: -18, files: [learning] },
    {
      title: 'Memory',
      day: -4,
      files: [memory],
      pages: [
        {
          title: 'Designing your experiment',
          html: '<p>Change one thing, the independent variable, and measure one thing, the dependent variable. Anything else that differs between your conditions is a confound.</p>',
        },
      ],
    },
  ],
  night: { released: 'Report proposal' },
};
