import { outline, table, type CoursePlan } from '../plan.ts';

const sorting = outline(
  'Module 2 - Sorting.pdf',
  `
# Asymptotic notation
Big O notation gives an upper bound on how the running time grows with the size of the input, ignoring constant factors. Binary search is O(log n), because each comparison halves what is left. Two nested loops over the same array are usually quadratic.
# Merge sort
Merge sort splits the array in half, sorts each half recursively, and merges the results. The recurrence T(n) = 2T(n/2) + n solves to O(n log n) in every case. The sort is stable, meaning that equal keys keep their order, but it needs extra space for merging.
# Quicksort
Quicksort partitions the array around a pivot and sorts the two sides. It takes O(n log n) on average. Its worst case is quadratic, and arises when the pivot is always the smallest or largest key, as with a first-element pivot on sorted input. In C++, std::sort typically avoids this by switching to heapsort when the recursion gets too deep.`,
);

const trees = outline(
  'Module 4 - Trees.pptx',
  `
# Binary search trees
Smaller keys go to the left, and larger keys to the right
An inorder traversal visits the keys in sorted order
Search, insertion and deletion take time proportional to the height
# AVL trees
At every node the heights of the two subtrees differ by at most one
A single or double rotation restores the balance after an insertion
> Work through all four cases on the board: LL, RR, LR and RL.
# Heaps
A min-heap is a complete binary tree in which no child is smaller than its parent
Insertion and removal take O(log n), and building a heap takes O(n)`,
);

const group = 'Digital assignments';

export const algorithms: CoursePlan = {
  code: 'BCSE202L',
  name: 'Data Structures and Algorithms',
  teacher: 'Dr. Karthik Venkataraman',
  syllabus: `<p>Analysis of algorithms, linear structures, sorting, trees, graphs and hashing.</p>
${table(['Component', 'Weightage'], ['CAT-1 and CAT-2', '30'], ['Digital assignments', '30'], ['FAT', '40'])}
<p>Students with less than 75% attendance are debarred from the examinations.</p>`,
  groups: [
    { name: 'CAT-1', weight: 15 },
    { name: 'CAT-2', weight: 15 },
    { name: group, weight: 30 },
    { name: 'FAT', weight: 40 },
  ],
  classes: [1, 3].map((weekday) => ({ weekday, time: '18:00', minutes: 50, room: 'SJT 403' })),
  exams: [
    { title: 'CAT-2', day: 16, time: '17:30', minutes: 90, room: 'SJT 501', seat: 'R3C4' },
    { title: 'FAT', day: 56, time: '16:00', minutes: 180, room: 'TT 214', seat: 'R6C2' },
  ],
  work: [
    { title: 'CAT-1', group: 'CAT-1', points: 50, score: 41, html: '<p>Modules 1 and 2, closed book.</p>' },
    {
      title: 'Digital Assignment 1',
      group,
      points: 10,
      due: -16,
      score: 9,
      html: '<p>Time merge sort and quicksort on sorted, reversed and random input.</p>',
    },
    {
      title: 'Digital Assignment 2',
      group,
      points: 10,
      due: 10,
      html: '<p>Implement an AVL tree in C++ or Java, with insertion and deletion. Upload your code and its output as one PDF.</p>',
    },
  ],
  announcements: [
    {
      title: 'CAT-2 portions',
      day: -2,
      html: '<p>CAT-2 covers modules 3 to 5. It is an open-notebook examination: handwritten notes only, no printouts.</p>',
    },
  ],
  modules: [
    { title: 'Searching and sorting', day: -24, files: [sorting] },
    { title: 'Trees', day: -5, files: [trees] },
  ],
  night: { examMoved: { title: 'CAT-2', room: 'SJT 617', seat: 'R1C5' } },
};
