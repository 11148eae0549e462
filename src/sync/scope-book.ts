import type { Scope } from '../model/listing.ts';
import type { Course } from '../store/courses.ts';
import { insertScope, type ScopeName, scopesOf, type StoredScope, updateScope } from '../store/scopes.ts';
import type { Db } from '../store/tables.ts';

const nameOf = ({ course_id, resource, part }: ScopeName): string => `${course_id ?? ''} ${resource} ${part}`;

/** An account's stored scopes as they were when the run began, found by the names that its source uses. */
export class ScopeBook {
  readonly #accountId: number;
  readonly #scopes: Map<string, StoredScope>;
  readonly #declared = new Set<number>();

  private constructor(accountId: number, scopes: StoredScope[]) {
    this.#accountId = accountId;
    this.#scopes = new Map(scopes.map((scope) => [nameOf(scope), scope]));
  }

  static async open(db: Db, accountId: number): Promise<ScopeBook> {
    return new ScopeBook(accountId, await scopesOf(db, accountId));
  }

  find(scope: Scope, courses: Course[]): StoredScope | undefined {
    return this.#scopes.get(nameOf(this.#name(scope, courses)));
  }

  /** Makes sure that the scope has a row, so that it shows as a gap for as long as it stays unread. */
  async declare(db: Db, scope: Scope, courses: Course[]): Promise<StoredScope> {
    const stored = this.find(scope, courses) ?? (await insertScope(db, this.#name(scope, courses)));
    if (stored.retired) await updateScope(db, stored.id, { retired: 0 });
    this.#scopes.set(nameOf(stored), stored);
    this.#declared.add(stored.id);
    return stored;
  }

  /** Retires what the source no longer offers for the account and for the courses that it was asked about. */
  async retireUndeclared(db: Db, asked: Set<number>): Promise<void> {
    for (const { id, course_id, resource, retired } of this.#scopes.values()) {
      const wasAsked = course_id === null ? resource !== 'feed' : asked.has(course_id);
      if (wasAsked && !retired && !this.#declared.has(id)) await updateScope(db, id, { retired: 1 });
    }
  }

  #name({ course, resource, part = '' }: Scope, courses: Course[]): ScopeName {
    // No course has the id 0, so a scope of an unknown course matches nothing and cannot be stored.
    const course_id = course === undefined ? null : (courses.find(({ key }) => key === course)?.id ?? 0);
    return { account_id: this.#accountId, course_id, resource, part };
  }
}
