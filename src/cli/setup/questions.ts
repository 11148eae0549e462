import { confirm, log, multiselect } from '@clack/prompts';
import { UserError } from '../../model/user-error.ts';
import { answered, besideGuide, Cancelled } from '../dialogue.ts';

export const say = (...lines: string[]): void => log.message(besideGuide(lines.join('\n')));
export const sayDone = (...lines: string[]): void => log.success(besideGuide(lines.join('\n')));
export const warn = (text: string): void => log.warn(besideGuide(text));

export async function agrees(message: string, initialValue: boolean): Promise<boolean> {
  return answered<boolean>(await confirm({ message, initialValue }));
}

/** Gives the choices that the student leaves ticked. */
export async function tick<T>(
  message: string,
  choices: T[],
  show: (choice: T) => { label: string; ticked: boolean },
  { required = false } = {},
): Promise<T[]> {
  const options = choices.map((choice, value) => ({ value, ...show(choice) }));
  const initialValues = options.filter(({ ticked }) => ticked).map(({ value }) => value);
  const kept = answered<number[]>(await multiselect({ message, options, initialValues, required }));
  return choices.filter((_, index) => kept.includes(index));
}

/** Runs a step that may fail without ending the setup. Its fault is shown, and it then gives nothing. */
export async function tried<T>(step: () => Promise<T>): Promise<T | undefined> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof UserError) || error instanceof Cancelled) throw error;
    warn(error.message);
    return undefined;
  }
}
