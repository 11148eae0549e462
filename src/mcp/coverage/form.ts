import { extensionMode } from '../../model/extension.ts';
import { getState } from '../../store/state.ts';
import type { Context } from '../context.ts';
import { fixFor } from './fixes.ts';
import type { Gap } from './gaps.ts';

const FIELDS = [
  ['signIn', "The school's address and sign-in in the settings form are not in use."],
  ['feed', 'The calendar link in the settings form is not in use.'],
] as const;

/** The extension's form can show no error, so its faults are told in the answers. */
export async function formGaps({ db }: Context): Promise<Gap[]> {
  const form = extensionMode() === 'syncing' ? await getState(db, 'form') : undefined;
  return FIELDS.flatMap(([field, subject]): Gap[] => {
    const cause = form?.[field]?.problem?.cause;
    const code = 'form-unused';
    return cause ? [{ code, places: [], cause: `${subject} ${cause}`, fix: fixFor(code) }] : [];
  });
}
