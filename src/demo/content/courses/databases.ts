import { outline, type CoursePlan } from '../plan.ts';

const design = outline(
  'Module 3 - Normalization and transactions.pdf',
  `
# Keys and functional dependencies
A functional dependency from X to Y holds when any two rows that agree on X also agree on Y. A superkey determines every attribute of the relation, and a candidate key is a superkey with nothing to spare. A foreign key refers to a key of another table.
# Normal forms
Normalization splits a table so that each fact is stored once, which prevents update, insertion and deletion anomalies. Second normal form removes dependencies on part of a key, and third normal form removes transitive ones. A relation is in Boyce-Codd normal form (BCNF) when the left side of every nontrivial dependency is a superkey.
# Transactions
A transaction has the four ACID properties: atomicity, consistency, isolation and durability. Two-phase locking makes schedules serializable, at the risk of deadlock. Write-ahead logging records each change before it reaches the table, so that the database can recover from a crash.`,
);

const group = 'Digital assignments';

export const databases: CoursePlan = {
  code: 'BCSE302L',
  name: 'Database Systems',
  teacher: 'Dr. Meenakshi Pillai',
  syllabus: '<p>The relational model, SQL, database design, indexing, transactions and recovery.</p>',
  groups: [
    { name: 'CAT-1', weight: 15 },
    { name: 'CAT-2', weight: 15 },
    { name: group, weight: 30 },
    { name: 'FAT', weight: 40 },
  ],
  classes: [2, 5].map((weekday) => ({ weekday, time: '18:00', minutes: 50, room: 'TT 305' })),
  exams: [{ title: 'CAT-2', day: 20, time: '17:30', minutes: 90, room: 'TT 311', seat: 'R2C6' }],
  work: [
    { title: 'CAT-1', group: 'CAT-1', points: 50, score: 36, html: '<p>The relational model and SQL.</p>' },
    {
      title: 'Digital Assignment 1',
      group,
      points: 10,
      due: -3,
      submitted: true,
      html: '<p>Draw an ER diagram for a hostel mess, and map it to tables in BCNF.</p>',
    },
  ],
  announcements: [],
  modules: [{ title: 'Database design', day: -9, files: [design] }],
};
