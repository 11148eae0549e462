import { loadMemory, updateAccount } from '../store/accounts.ts';
import { toJson } from '../store/json.ts';
import type { Db } from '../store/tables.ts';

/** A source's notes for one account. Saving costs nothing while they are unchanged, so it is done often. */
export class Memory extends Map<string, string> {
  readonly #db: Db;
  readonly #accountId: number;
  #isSaved = true;

  private constructor(db: Db, accountId: number, notes: Map<string, string>) {
    super();
    this.#db = db;
    this.#accountId = accountId;
    for (const [name, note] of notes) super.set(name, note);
  }

  static async load(db: Db, accountId: number): Promise<Memory> {
    return new Memory(db, accountId, await loadMemory(db, accountId));
  }

  override set(name: string, note: string): this {
    if (this.get(name) !== note) this.#isSaved = false;
    return super.set(name, note);
  }

  override delete(name: string): boolean {
    if (this.has(name)) this.#isSaved = false;
    return super.delete(name);
  }

  async save(): Promise<void> {
    if (this.#isSaved) return;
    this.#isSaved = true;
    await updateAccount(this.#db, this.#accountId, { memory: toJson(Object.fromEntries(this)) });
  }
}
