import { outline, table, type CoursePlan } from '../plan.ts';

const systems = outline(
  'Notes - Linear systems.pdf',
  `
# Gaussian elimination
Three row operations leave the solutions of a linear system unchanged: swapping two rows, scaling a row by a nonzero number, and adding a multiple of one row to another. Use them to reach echelon form, then solve by back substitution.
A column without a pivot gives a free variable. A system has no solution, exactly one, or infinitely many.
# Span and linear independence
The span of a set of vectors is the set of all their linear combinations. The vectors are linearly independent if the only combination that gives the zero vector has every coefficient equal to zero.
To test this, make the vectors the columns of a matrix and row reduce. They are independent exactly when every column has a pivot.
# Basis, dimension and rank
A basis of a subspace is an independent set that spans it. All bases of a subspace have the same size, which is called its dimension. The rank of a matrix is the dimension of its column space.
The rank-nullity theorem says that the rank plus the dimension of the null space equals the number of columns.`,
);

const eigenvalues = outline(
  'Notes - Eigenvalues.pdf',
  `
# Determinants
The determinant is the factor by which a square matrix scales area or volume, with a minus sign if it reverses orientation. It is zero exactly when the matrix has no inverse. The determinant of a product is the product of the determinants, but no such rule holds for sums.
# Eigenvectors and eigenvalues
An eigenvector of a square matrix A is a nonzero vector v that A merely stretches: Av = cv for some number c. That number is the eigenvalue.
To find the eigenvalues, solve the characteristic equation det(A - cI) = 0. The matrix with rows (2, 1) and (1, 2) has eigenvalues 3 and 1, with eigenvectors (1, 1) and (1, -1).
# Diagonalization
An n by n matrix is diagonalizable when it has n independent eigenvectors. Put them in the columns of P and their eigenvalues on the diagonal of D. Then AP = PD, and powers of A become easy to compute.
Distinct eigenvalues are enough for this, but are not necessary. A shear is the standard example of a matrix that cannot be diagonalized.
# Application: Markov chains
A stochastic matrix has nonnegative entries, and each of its columns adds up to 1. It always has 1 as an eigenvalue. If some power of the matrix is strictly positive, every starting distribution converges to the same steady state. Ranking web pages by their links is this calculation on a very large matrix.`,
);

const group = 'Homework';

export const linearAlgebra: CoursePlan = {
  code: 'MATH 2240',
  name: 'Linear Algebra',
  teacher: 'Prof. Tomás Herrera',
  syllabus: `<p>Linear systems, vector spaces, eigenvalues and least squares, with an eye on their uses.</p>
<h2>Assessment</h2>${table(
    ['Part', 'Weight', 'Notes'],
    ['Homework', '35%', 'The lowest score is dropped'],
    ['Quizzes', '25%', 'Online, 20 minutes each'],
    ['Exams', '40%', 'Dates will be announced'],
  )}
<h2>Policies</h2><p>Late homework is not accepted, which is why one score is dropped. Calculators are not allowed in exams. Ask for a regrade within a week of getting your work back.</p>
<h2>Getting help</h2><p>Office hours are on Wednesdays from 2 to 4 pm in Larkin Hall 407.</p>`,
  groups: [
    { name: group, weight: 35, dropLowest: 1 },
    { name: 'Quizzes', weight: 25 },
    { name: 'Exams', weight: 40 },
  ],
  classes: [2, 4].map((weekday) => ({ weekday, time: '10:30', minutes: 75, room: 'Larkin Hall 204' })),
  exams: [],
  work: [
    {
      title: 'Homework 1',
      group,
      points: 30,
      due: -22,
      score: 28,
      html: '<p>Section 1.2, exercises 4, 10, 14 and 20.</p>',
    },
    {
      title: 'Homework 2',
      group,
      points: 30,
      due: -15,
      score: 21,
      html: '<p>Section 1.7, exercises 2, 8 and 32.</p>',
      comment: 'In exercise 32 you showed that the vectors span, but not that they are independent.',
    },
    {
      title: 'Homework 3',
      group,
      points: 30,
      due: -8,
      score: 27,
      html: '<p>Section 4.5, exercises 3, 11 and 26.</p>',
    },
    {
      title: 'Homework 4',
      group,
      points: 30,
      due: 1,
      submitted: true,
      html: '<p>Determinants: section 3.2, exercises 5, 21 and 34.</p>',
    },
    {
      title: 'Quiz 1: Row reduction',
      kind: 'quiz',
      group: 'Quizzes',
      points: 10,
      due: -12,
      score: 9,
      html: '<p>Five questions on echelon forms.</p>',
      canvas: { timeLimit: 20 },
    },
    {
      title: 'Quiz 2: Eigenvalues',
      kind: 'quiz',
      group: 'Quizzes',
      points: 10,
      opens: -1,
      due: 2,
      closes: 2,
      html: '<p>Five questions and one attempt. The timer keeps running if you close the page.</p>',
      canvas: { timeLimit: 20 },
    },
    {
      title: 'Final exam',
      group: 'Exams',
      points: 100,
      html: '<p>Cumulative, closed book.</p>',
      canvas: { submissionTypes: ['on_paper'] },
    },
  ],
  announcements: [
    // This exam is in no calendar and no gradebook, as so many are.
    {
      title: 'Looking ahead',
      day: -3,
      html: '<p>Nice work on rank and nullity. The midterm exam will be on {weekday 12} at 6:30 pm in Pell Hall 101. It covers everything up to diagonalization. No calculators, please.</p>',
    },
  ],
  modules: [
    { title: 'Linear systems and vector spaces', day: -29, files: [systems] },
    {
      title: 'Eigenvalues',
      day: -6,
      files: [eigenvalues],
      pages: [
        {
          title: 'Common mistakes',
          html: '<ol><li>Row operations change the eigenvalues, so do not row reduce first.</li><li>Zero can be an eigenvalue, but the zero vector is never an eigenvector.</li></ol>',
        },
      ],
    },
  ],
  night: {
    newWork: {
      title: 'Homework 5',
      group,
      points: 30,
      due: 7,
      html: '<p>Diagonalization: section 5.3, exercises 7, 12 and 27. Check each answer by multiplying it out.</p>',
    },
  },
};
