/** The part of `node:sqlite` that the driver uses. Node 20's types, which the project is checked against, lack it. */
declare module 'node:sqlite' {
  export class DatabaseSync {
    constructor(path: string, options?: { readOnly?: boolean; timeout?: number });
    prepare(sql: string): StatementSync;
    exec(sql: string): void;
    close(): void;
  }

  export interface StatementSync {
    /** From Node 22.16. */
    columns(): unknown[];
    all(...parameters: unknown[]): Record<string, unknown>[];
    iterate(...parameters: unknown[]): IterableIterator<Record<string, unknown>>;
    run(...parameters: unknown[]): { changes: number | bigint; lastInsertRowid: number | bigint };
  }
}
