import { oneLine } from '../../mcp/text/quoting.ts';
import { joined } from '../../mcp/text/words.ts';
import { type CourseInfo, isNamedIn } from '../../model/course.ts';
import { courseRef } from '../../model/ref.ts';
import type { Account } from '../../store/accounts.ts';
import { allCourses, insertCourse } from '../../store/courses.ts';
import { toJson } from '../../store/json.ts';
import { updateSettings } from '../../store/settings-file.ts';
import type { Workspace } from '../../sync/run.ts';
import { problemOf } from '../../sync/source-error.ts';
import { askSchool } from '../live-session.ts';
import { say, tick, warn } from './questions.ts';

/** A course as a setting can name it. One that is not stored yet has the id 0, and so no ref. */
interface Named {
  id: number;
  info: CourseInfo;
}

/** Lets the student untick courses before any is read. Only those are noted, so next term's are followed. */
export async function pickCourses(workspace: Workspace, account: Account): Promise<void> {
  const { db, home, settings, now } = workspace;
  const { include, exclude } = settings.courses;
  if (include.length > 0) {
    say('Your setting courses.include chooses the courses.');
    return;
  }
  const listed = await listedCourses(workspace, account);
  const stored = await allCourses(db);
  const own = listed.map((info) => ({
    id: stored.find(({ account_id, key }) => account_id === account.id && key === info.key)?.id ?? 0,
    info,
  }));
  // One course leaves nothing to choose, unless it shares its name with one that was left out at another school.
  if (own.length < 2 && !own.some((course) => isNamedIn(exclude, course))) return;

  const kept = await tick(
    'Which courses do you want? New ones are added by themselves.',
    own,
    (course) => ({ label: labelOf(course.info, now), ticked: !isNamedIn(exclude, course) }),
    { required: true },
  );
  // A name would also exclude next term's course of that name, so the choice is kept as refs.
  const names = exclude.filter((name) => !kept.some((course) => isNamedIn([name], course)));
  const others = stored.filter(
    (course) => isNamedIn(exclude, course) && !own.some(({ id }) => id === course.id),
  );
  for (const course of [...own, ...others]) {
    if (!kept.includes(course) && !isNamedIn(names, course))
      names.push(await refOf(workspace, account, course));
  }
  if (names.length + exclude.length > 0) updateSettings(home, 'courses', { exclude: names });
}

async function listedCourses(workspace: Workspace, account: Account): Promise<CourseInfo[]> {
  const listing = await askSchool(workspace, account, (connection) => connection.courses()).catch(
    (error: unknown) => ({ state: 'unavailable', problem: problemOf(error) }) as const,
  );
  if (listing.state !== 'unavailable') return listing.items.filter(({ closed }) => !closed);
  warn(`Your courses could not be listed just now. ${listing.problem.cause}`);
  return [];
}

/** Only a stored course has a ref. */
async function refOf({ db, now }: Workspace, account: Account, { id, info }: Named): Promise<string> {
  const row = { account_id: account.id, key: info.key, info: toJson(info), first_seen_at: now };
  return courseRef(id || (await insertCourse(db, { ...row, status: 'current', followed: 0 })).id);
}

function labelOf({ code, name, term, endsAt }: CourseInfo, now: number): string {
  const title = joined([code && !name.includes(code) && code, name], ' ');
  const notes = joined([term, endsAt !== undefined && endsAt < now && 'ended'], ', ');
  return oneLine(joined([oneLine(title, 80), notes && `(${notes})`], ' '));
}
