import { attribute, each, emptyIfMarked, expected, textOf, type Markup, type Page } from './markup.ts';
import { cellsOf, filled, linesOf, rowsOf } from './table.ts';
import { valueOf, weekdayIn } from './values.ts';

export interface Contact {
  name: string;
  /** As VTOP labels them, such as `Cabin Number`. */
  details: Record<string, string>;
}

const NAME = /^((faculty|employee|proctor) )?name( of the \w+)?$/i;

/** Each table of labels and values that has a name in it is one person. */
function contactsIn(page: Markup): Contact[] {
  const contacts = each(page.find('table')).flatMap((table) => {
    const pairs = linesOf(table).flatMap((line): [string, string][] => {
      const [label, value] = cellsOf(line).map(textOf);
      return label && value && valueOf(value) ? [[label.replace(/ ?:$/, ''), value]] : [];
    });
    const name = pairs.find(([label]) => NAME.test(label))?.[1];
    return name ? [{ name, details: Object.fromEntries(pairs.filter(([label]) => !NAME.test(label))) }] : [];
  });
  return filled(contacts) ?? emptyIfMarked(page);
}

function contactsPage(name: string, menu: string): Page<Contact[]> {
  return { name, path: menu, menu, optional: true, parse: contactsIn };
}

export const proctorPage = contactsPage('proctor details page', '/proctor/viewProctorDetails');
export const headsPage = contactsPage('HoD and dean page', '/hrms/viewHodDeanDetails');

export interface Employee {
  id: string;
  name: string;
  designation?: string;
  school?: string;
}

const menu = '/hrms/employeeSearchForStudent';

export const staffSearchPage: Page<Employee[]> = {
  name: 'staff search',
  path: '/hrms/EmployeeSearchForStudent',
  menu,
  optional: true,
  parse(page) {
    const may = { id: /^emp(loyee)?id$/, designation: /^designation$/, school: /^school/ };
    return (rowsOf(page, { needs: { name: /name/ }, may }) ?? emptyIfMarked(page)).map((row) => {
      const button = row.element.find('button, [onclick]');
      return {
        id: expected(
          row.text('id') ?? /\d{3,}/.exec(button.attr('onclick') ?? '')?.[0] ?? attribute(button, 'id'),
        ),
        name: expected(row.text('name')),
        designation: row.text('designation'),
        school: row.text('school'),
      };
    });
  },
};

export const staffProfilePage: Page<Contact> = {
  name: 'staff profile page',
  path: '/hrms/EmployeeSearch1ForStudent',
  menu,
  optional: true,
  parse(page) {
    const { name, details } = expected(contactsIn(page)[0]);
    const hours = each(page.find('tr'))
      .map((line) => cellsOf(line).map(textOf))
      .filter(([day = '']) => /^\w+$/.test(day) && weekdayIn(day) !== undefined)
      .map((texts) => texts.join(' '));
    return { name, details: hours.length > 0 ? { ...details, 'Open hours': hours.join('; ') } : details };
  },
};
