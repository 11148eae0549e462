import * as z from 'zod';
import { RECORD_KINDS, type Item } from '../../model/item.ts';
import { entriesOfKinds } from '../../store/queries/entries.ts';
import { headingOf } from '../context.ts';
import { factText, quoted } from '../text/quoting.ts';
import { joined, section } from '../text/words.ts';
import { defineTool } from '../tool.ts';

const HEADINGS = { leave: 'Leave requests', survey: 'Surveys', staff: 'Staff' };

export const listRecords = defineTool({
  name: 'list_records',
  title: 'Campus records',
  description: 'Leave requests with their status, surveys owed, and staff contacts with cabin and hours.',
  input: {
    kind: z.enum(RECORD_KINDS).optional(),
    query: z.string().max(300).optional().describe('Words to look for, such as a name, role or course code'),
  },
  reads: ['records'],

  async query({ kind, query }, context) {
    const words = wordsOf(query ?? '');
    const entries = await entriesOfKinds(context.db, context.selection, ['record']);
    const records = entries
      .filter(({ item }) => (kind === undefined || item.record === kind) && mentionsAll(item, words))
      .map((entry) => ({ ...headingOf(entry, context), record: entry.item.record, facts: entry.item.facts }));
    return { kind, query, records };
  },

  render({ kind, query, records }) {
    const lines = RECORD_KINDS.flatMap((each) =>
      section(
        HEADINGS[each],
        records
          .filter(({ record }) => record === each)
          .map(({ title, ref, facts = {} }) =>
            joined([`- ${quoted(title)} [${ref}]`, ...Object.entries(facts).map(factText)]),
          ),
      ),
    );
    const asked = joined(
      [kind ?? 'campus', 'records', query?.trim() && `that mention ${quoted(query)}`],
      ' ',
    );
    return { lines, none: records.length === 0 ? asked : undefined };
  },
});

/** People add a title to a name where the school has none. */
function wordsOf(query: string): string[] {
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !/^(dr|prof|mr|mrs|ms|sir|madam|my|the)$/.test(word));
}

function mentionsAll({ title, facts = {} }: Item, words: string[]): boolean {
  const text = [title, ...Object.entries(facts).flat()].join(' ').toLowerCase();
  return words.every((word) => text.includes(word));
}
