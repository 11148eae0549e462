import { type Insertable, type Selectable, sql, type Updateable } from 'kysely';
import type { CourseInfo } from '../model/course.ts';
import type { Instant } from '../model/when.ts';
import { fromJson } from './json.ts';
import type { CoursesTable, Db } from './tables.ts';

export type Course = Omit<Selectable<CoursesTable>, 'info'> & { info: CourseInfo };

const parsed = (row: Selectable<CoursesTable>): Course => ({ ...row, info: fromJson(row.info) });

export async function allCourses(db: Db, accountId?: number): Promise<Course[]> {
  const query = db.selectFrom('courses').selectAll().orderBy('id');
  const rows = await (accountId === undefined ? query : query.where('account_id', '=', accountId)).execute();
  return rows.map(parsed);
}

export async function insertCourse(db: Db, course: Insertable<CoursesTable>): Promise<Course> {
  return parsed(await db.insertInto('courses').values(course).returningAll().executeTakeFirstOrThrow());
}

export async function updateCourse(db: Db, id: number, fields: Updateable<CoursesTable>): Promise<void> {
  await db.updateTable('courses').set(fields).where('id', '=', id).execute();
}

/** The latest date on any visible item of the course, up to `horizon`. */
export async function lastActivity(db: Db, courseId: number, horizon: Instant): Promise<Instant | undefined> {
  const { latest } = await db
    .selectFrom('items')
    .leftJoin('dates', (join) => join.onRef('dates.item_id', '=', 'items.id').on('dates.at', '<', horizon))
    .select(sql<number | null>`max(max(ifnull(dates.at, 0), ifnull(posted_at, 0)))`.as('latest'))
    .where('course_id', '=', courseId)
    .where('gone_at', 'is', null)
    .executeTakeFirstOrThrow();
  return latest ? latest : undefined;
}
