import { statSync } from 'node:fs';
import * as z from 'zod';
import type { Clock } from '../model/clock.ts';
import type { Settings } from '../model/settings.ts';
import { UsageError } from '../model/user-error.ts';
import { loadSettings, settingsPath, storePath } from '../store/home.ts';
import { explainStoreFault, openForReading, requireCurrentFormat } from '../store/open.ts';
import type { Db } from '../store/tables.ts';
import { pageOf, partIn } from './paging.ts';
import type { Answer, Tool } from './tool.ts';

const callSchema = z.looseObject({ cursor: z.string().max(40).optional() });

/** Answers questions from the store in one home, and notices a first sync, a replaced store and new settings. */
export class Desk {
  readonly #home: string;
  readonly #clock: Clock;
  #store?: { identity: string; db: Promise<Db> };
  #settings?: { identity: string; value: Settings };

  constructor(home: string, clock: Clock) {
    this.#home = home;
    this.#clock = clock;
  }

  async ask<Result extends object>(
    tool: Tool<Result>,
    input: unknown,
    part?: string,
  ): Promise<Answer<Result>> {
    try {
      const settings = this.#currentSettings();
      return await tool.answer(input, {
        db: await this.#db(),
        home: this.#home,
        settings,
        part,
        now: this.#clock(),
      });
    } catch (error) {
      throw explainStoreFault(error, this.#home);
    }
  }

  /** As an assistant asks: one page at a time, and with null or empty text for inputs that it means to leave out. */
  async call(tool: Tool, given: unknown = {}): Promise<{ text: string } & Pick<Answer, 'image'>> {
    const call = callSchema.safeParse(withoutBlanks(given));
    if (!call.success) throw new UsageError(z.prettifyError(call.error));
    const { cursor, ...input } = call.data;
    const answer = await this.ask(tool, input, partIn(cursor));
    return { text: pageOf(answer, cursor), image: answer.image };
  }

  async close(): Promise<void> {
    const opened = this.#store?.db;
    this.#store = undefined;
    await opened?.then(
      (db) => db.destroy(),
      () => undefined,
    );
  }

  async #db(): Promise<Db> {
    const stats = statSync(storePath(this.#home), { throwIfNoEntry: false });
    const identity = `${stats?.ino} ${stats?.birthtimeMs}`;
    if (this.#store && this.#store.identity !== identity) await this.close();
    const store = (this.#store ??= { identity, db: openForReading(this.#home) });
    try {
      const db = await store.db;
      // A newer Coursepack may have migrated the store since it was opened.
      await requireCurrentFormat(db, this.#home);
      return db;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  #currentSettings(): Settings {
    const stats = statSync(settingsPath(this.#home), { throwIfNoEntry: false });
    const identity = `${stats?.ino} ${stats?.mtimeMs} ${stats?.size}`;
    if (this.#settings?.identity !== identity) this.#settings = { identity, value: loadSettings(this.#home) };
    return this.#settings.value;
  }
}

function withoutBlanks(given: unknown): unknown {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) return given;
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null && value !== ''));
}
