import type { Day, Instant } from '../../../../model/when.ts';
import { attribute, callsIn, downloadPathIn, emptyIfMarked, expected } from './markup.ts';
import type { Markup, Page } from './markup.ts';
import { CLASS_COLUMNS, classIn, filled, rowsOf, type ClassName } from './table.ts';
import { dayIn, instantAt, numberOf, timesIn } from './values.ts';

/** How to fetch a file: a GET of `path`, or with further fields a POST. `menu` must be open first. */
export type Handle = { path: string; menu?: string } & Record<string, string>;

export interface Assignment {
  title: string;
  outOf?: number;
  weight?: number;
  due?: Day;
  /** A download link is there even when nothing was uploaded, so only this tells. */
  uploaded: boolean;
  uploadedAt?: Instant;
  questionPaper?: Handle;
}

const menu = '/examinations/StudentDA';

export const assignmentClassesPage: Page<ClassName[]> = {
  name: 'list of digital assignments',
  path: '/examinations/doDigitalAssignment',
  menu,
  parse(page) {
    const rows = rowsOf(page, { needs: CLASS_COLUMNS });
    return (filled(rows) ?? emptyIfMarked(page)).map((row) =>
      classIn(row, row.text('id') ?? callsIn(row.element, 'myFunction')[0]?.[0]),
    );
  },
};

export const assignmentsPage: Page<Assignment[]> = {
  name: 'digital assignments page',
  path: '/examinations/processDigitalAssignment',
  menu,
  parse(page) {
    const rows = rowsOf(page, {
      needs: { title: /^title$/, due: /^duedate$/, updated: /^lastupdated/ },
      may: { outOf: /^max/, weight: /^weightage$/, paper: /^qp$/ },
    });
    return (rows ?? emptyIfMarked(page)).map((row) => {
      const updated = row.text('updated')?.replace(/^(file )?not uploaded$/i, '') || undefined;
      const [day, time] = [dayIn(updated), timesIn(updated)[0]];
      return {
        title: expected(row.text('title')),
        outOf: numberOf(row.text('outOf')),
        weight: numberOf(row.text('weight')),
        due: dayIn(row.text('due')),
        uploaded: day !== undefined,
        uploadedAt: day && time !== undefined ? instantAt(day, time) : undefined,
        questionPaper: questionPaperIn(row.cell('paper')),
      };
    });
  },
};

function questionPaperIn(cell: Markup): Handle | undefined {
  const button = cell.find('button[name=downloadQuestion]');
  const [code, classIdNumber] = [attribute(button, 'data-code'), attribute(button, 'data-classid')];
  if (code && classIdNumber) return { path: '/examinations/doDownloadQuestion/', menu, code, classIdNumber };
  const path = downloadPathIn(cell);
  return path ? { path, menu } : undefined;
}
