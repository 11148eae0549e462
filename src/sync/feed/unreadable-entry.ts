/** Spoils one entry of a calendar. Its message ends the sentence "The entry…", and quotes nothing from it. */
export class UnreadableEntry extends Error {
  override name = 'UnreadableEntry';
}
