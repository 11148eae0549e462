import type { Observation } from '../../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../../model/listing.ts';
import { labelled } from '../../../item-fields.ts';
import { once } from '../../../once.ts';
import type { ScopeReader } from '../../../source.ts';
import { consolidatedCoursesPage, lecturesPage, ownClassesPage } from '../pages/materials.ts';
import { parallelClassesPage, uploadsPage, type Material } from '../pages/materials.ts';
import { isSameName } from '../pages/values.ts';
import { either, failWith, type Reading } from '../reading.ts';
import { semesterOf } from '../term-pages.ts';
import type { Course } from '../terms.ts';

type Route = 'consolidated' | 'older';

export function materialsScope(reading: Reading): (course: Course) => ScopeReader {
  const { session } = reading;
  const offered = once(() => session.read(consolidatedCoursesPage));
  const ownClasses = once((semSubId: string) =>
    session.read(ownClassesPage, { semSubId, paramReturnId: 'getCourseForCoursePage' }),
  );

  async function consolidated(course: Course): Promise<Observation[]> {
    const { term, code, classes } = course;
    const semester = semesterOf(term);
    const options = (await offered()).filter(
      (option) => option.semester === semester && option.code === code,
    );
    if (options.length === 0)
      failWith({ code: 'closed', cause: "VTOP's course page does not list this course." });
    const teachers = classes.flatMap(({ teacher }) => teacher?.name ?? []);
    const items: Observation[] = [];
    for (const { fields, type } of options) {
      const own = (await session.read(uploadsPage, fields)).filter(
        (upload) =>
          (!upload.term || term.label.startsWith(upload.term)) &&
          (teachers.length === 0 || teachers.some((name) => isSameName(name, upload.teacher ?? name))),
      );
      items.push(...own.map((material) => observe(course, type, material, 'consolidated')));
    }
    return items;
  }

  async function older(course: Course): Promise<Observation[]> {
    const semSubId = semesterOf(course.term);
    const listed = await ownClasses(semSubId);
    const items: Observation[] = [];
    for (const { id: classId, type } of course.classes.filter(({ id }) =>
      listed.some((each) => each.id === id),
    )) {
      const asked = { semSubId, classId, praType: 'source', paramReturnId: 'getSlotIdForCoursePage' };
      const own = (await session.read(parallelClassesPage, asked)).find((each) => each.classId === classId);
      const materials = own ? await session.read(lecturesPage, { semSubId, ...own }) : [];
      items.push(...materials.map((material) => observe(course, type, material, 'older')));
    }
    return items;
  }

  async function read(course: Course, scope: Scope): Promise<Listing<Observation>> {
    // The two pages name files differently, so a course stays with the one that has given it files.
    const [earlier] = (await reading.known(scope)).values();
    const route = earlier?.memo?.route ?? (reading.campus === 'VIT-AP' ? 'older' : undefined);
    const items = route
      ? await (route === 'older' ? older : consolidated)(course)
      : await either(
          () => consolidated(course),
          () => older(course),
        );
    return listingOf([...new Map(items.map((item) => [item.key, item])).values()]);
  }

  return (course) => {
    const scope: Scope = { resource: 'files', course: course.key };
    return { ...scope, read: () => read(course, scope) };
  };
}

function observe({ key, classes }: Course, type: string, material: Material, route: Route): Observation {
  const { id, title, day, handle, link } = material;
  const shared = { title, facts: labelled({ Date: day }), memo: { route } };
  if (!handle) return { ...shared, key: `link:${key}:${id}`, kind: 'link', url: link };
  const folder = [classes.length > 1 && type, material.folder].filter(Boolean).join('/') || undefined;
  return {
    ...shared,
    key: `file:${key}:${id}`,
    kind: 'file',
    file: { name: title, folder, revision: day, handle },
  };
}
