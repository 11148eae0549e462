import type { Observation } from '../../../../model/item.ts';
import { listingOf, type Listing, type Problem, type Scope } from '../../../../model/listing.ts';
import { DAY } from '../../../../model/when.ts';
import { labelled, unlessClosed } from '../../../item-fields.ts';
import { attempt } from '../../../source-error.ts';
import type { ScopeReader } from '../../../source.ts';
import { surveysWidget } from '../pages/dashboard.ts';
import { bhopalLeaveHistoryPage, bhopalLeaveStatusPage } from '../pages/leave.ts';
import { leaveHistoryPage, leaveStatusPage, type Leave } from '../pages/leave.ts';
import type { Page } from '../pages/markup.ts';
import { headsPage, proctorPage, staffProfilePage, staffSearchPage, type Contact } from '../pages/staff.ts';
import { isSameName, type Person } from '../pages/values.ts';
import { either, keyFrom, withDistinctKeys, type Reading } from '../reading.ts';
import type { Terms } from '../terms.ts';

const TEACHERS: Scope = { resource: 'records', part: 'teachers' };
const every = 5 * DAY;
const SHORTEST_SEARCH = 3;

export function recordScopes(reading: Reading, terms: Terms): ScopeReader[] {
  const { session, campus, settings } = reading;

  async function readSurveys(): Promise<Listing<Observation>> {
    const items = (await session.read(surveysWidget)).map(({ title, category, status }): Observation => ({
      key: keyFrom('survey', title),
      kind: 'record',
      record: 'survey',
      title,
      facts: labelled({ Status: status, Category: category }),
    }));
    return listingOf(withDistinctKeys(items));
  }

  function readLeaves(usual: Page<Leave[]>, bhopal: Page<Leave[]>, control: string): Promise<Leave[]> {
    const [first, second] = campus === 'VIT Bhopal' ? [bhopal, usual] : [usual, bhopal];
    const fields = { control, [control]: '', form: 'undefined' };
    return either(
      () => session.read(first, fields),
      () => session.read(second, fields),
    );
  }

  async function readLeave(): Promise<Listing<Observation>> {
    const open = await readLeaves(leaveStatusPage, bhopalLeaveStatusPage, 'status');
    const past = await attempt(() => readLeaves(leaveHistoryPage, bhopalLeaveHistoryPage, 'history'));
    const items = new Map([...(past.value ?? []), ...open].map(leaveRecord).map((item) => [item.key, item]));
    return listingOf([...items.values()], [past.problem]);
  }

  async function readContacts(page: Page<Contact[]>, role: string): Promise<Listing<Observation>> {
    const contacts = await session.read(page);
    const items = contacts.map(({ name, details }) => staffRecord(role, name, { Role: role, ...details }));
    return listingOf(withDistinctKeys(items));
  }

  /** Only a search that finds exactly one person will do: a namesake's cabin would be a wrong answer. */
  async function profileOf({ name, school }: Person): Promise<Record<string, string>> {
    if (name.length < SHORTEST_SEARCH) return {};
    const found = await session.read(staffSearchPage, { empId: name });
    const named = found.filter((each) => isSameName(each.name, name));
    const [only, second] = named.length > 1 ? named.filter((each) => each.school === school) : named;
    return only && !second ? (await session.read(staffProfilePage, { empId: only.id })).details : {};
  }

  async function readTeachers(): Promise<Listing<Observation>> {
    const known = await reading.known(TEACHERS);
    const classes = terms.taken().flatMap((term) => (terms.isOver(term) ? [] : term.classes));
    const teachers = new Map(classes.flatMap(({ teacher }) => (teacher ? [[teacher.name, teacher]] : [])));
    const items: Observation[] = [];
    const problems: (Problem | undefined)[] = [];
    for (const [name, teacher] of teachers) {
      const codes = new Set(classes.filter((each) => each.teacher?.name === name).map(({ code }) => code));
      const { value, problem } = await attempt(() => profileOf(teacher));
      const item = staffRecord('Teacher', name, { Role: `Teacher of ${[...codes].join(', ')}`, ...value });
      items.push(value ? item : (known.get(item.key) ?? item));
      // Where the campus has no staff search, the names are all there is to know.
      problems.push(unlessClosed(problem));
    }
    return listingOf(items, problems);
  }

  async function readDirectory(): Promise<Listing<Observation>> {
    const everyone = await session.read(staffSearchPage, { empId: '' });
    return listingOf(
      everyone.map(({ id, name, designation, school }) =>
        staffRecord(id, name, labelled({ Designation: designation, School: school })),
      ),
    );
  }

  const resource = 'records';
  const scopes: (ScopeReader | false)[] = [
    // AP has outings in its place, in a module whose pages are not known.
    campus !== 'VIT-AP' && { resource, part: 'hostel leave', read: readLeave },
    { resource, part: 'surveys', read: readSurveys },
    { resource, part: 'proctor', every, read: () => readContacts(proctorPage, 'Proctor') },
    {
      resource,
      part: 'HoD and dean',
      every,
      read: () => readContacts(headsPage, 'Head of department or dean'),
    },
    { ...TEACHERS, every, read: readTeachers },
    settings.vtop.staffDirectory && { resource, part: 'staff directory', every, read: readDirectory },
  ];
  return scopes.filter((scope) => scope !== false);
}

function leaveRecord({ place, reason, type, from, to, status }: Leave): Observation {
  return {
    key: keyFrom('leave', from, to, place, type),
    kind: 'record',
    record: 'leave',
    title: `Leave from ${from} to ${to}`,
    facts: labelled({ Status: status, Type: type, Place: place, Reason: reason }),
  };
}

function staffRecord(role: string, name: string, facts?: Record<string, string>): Observation {
  return { key: keyFrom('staff', role, name), kind: 'record', record: 'staff', title: name, facts };
}
