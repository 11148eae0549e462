import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { startMoodle } from '../../src/demo/moodle/index.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled, refOf } from '../support/student.ts';

// Homework is 40%: four sets of 20, with 17 on the first. The one quiz, out of 10, is 60%.
async function physicsAt(startSchool) {
  const { student } = await enrolled(startSchool(smallCampus()));
  return { student, plan: (input) => student.ask('project_grade', { course: 'PHY2010', ...input }) };
}

test('a target gets the score needed, after the school’s total is reproduced', async () => {
  const { plan } = await physicsAt(startCanvas);
  const answer = await plan({ target: 80 });
  expect(answer).toContain("Now: 85% on graded work. This matches the school's own total.");
  // 71.5 ÷ 90, and (80 − 34) ÷ 60, both rounded up.
  expect(answer).toContain('For 80%: 79.45% on all remaining work');
  expect(answer).toContain('76.67% (7.67 of 10) on “Heat quiz”');
  expect(answer).toContain('17/20 × weight 40 = 34');
  expect(answer).not.toContain('13.25');
  expect(await plan({ target: '99%' })).toContain(
    'out of reach; full marks on all remaining work would give 98.5%',
  );
});

test('a what-if takes a title, a group or the ref of the work itself', async () => {
  const { student, plan } = await physicsAt(startCanvas);
  const quiz = refOf(await student.ask('list_coursework'), 'Heat quiz');
  for (const work of ['the quiz', quiz]) {
    const assume = [
      { work, score: '15/20' },
      { work: 'homework', score: '90%' },
    ];
    // 71/80 × 40 + 0.75 × 60
    expect(await plan({ assume })).toContain('With the assumed scores: 80.5%');
  }
});

test('what cannot be understood is refused with the choices', async () => {
  const { plan } = await physicsAt(startCanvas);
  await expect(plan({ assume: [{ work: 'problem', score: 5 }] })).rejects.toThrow(
    /fits several.*Problem set 4/,
  );
  await expect(plan({ assume: [{ work: 'quiz', score: 75 }] })).rejects.toThrow(/out of 10/);
  await expect(plan({ assume: [{ work: 'quiz', score: '5/0' }] })).rejects.toThrow(/Give points/);
  await expect(plan({ target: 'B' })).rejects.toThrow(/no letter cut-offs/);
  await expect(plan({ target: 80, on: 'problem set 1' })).rejects.toThrow(/with no mark/);
  await expect(plan({ weights: [{ work: 'Tests', percent: 60 }] })).rejects.toThrow(/add up to 60%/);
});

test('hidden weights are not guessed, and the student can give them', async () => {
  const { plan } = await physicsAt(startMoodle);
  expect(await plan({ target: 80 })).toContain('Cannot project: the school does not show how');
  const weights = [
    { work: 'homework', percent: 30 },
    { work: 'tests', percent: 20 },
    { work: 'Final exam', percent: 50 },
  ];
  const answer = await plan({ target: 80, weights });
  expect(answer).toContain('This uses the weights given');
  // (80 − 0.85 × 50) ÷ 50
  expect(answer).toContain('75% on Final exam');
});
