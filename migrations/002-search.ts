import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('passages')
    .addColumn('digest', 'text', (column) => column.notNull())
    .addColumn('position', 'integer', (column) => column.notNull())
    .addColumn('locator', 'text', (column) => column.notNull())
    .addColumn('page', 'integer')
    .addColumn('ocr', 'integer', (column) => column.notNull())
    .addColumn('text', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('passages_key', ['digest', 'position'])
    .execute();

  await db.schema
    .createTable('search_documents')
    .addColumn('id', 'integer', (column) => column.primaryKey().autoIncrement())
    .addColumn('item_id', 'integer', (column) => column.notNull())
    .addColumn('digest', 'text', (column) => column.notNull())
    .addColumn('title', 'text', (column) => column.notNull())
    .execute();
  await db.schema.createIndex('search_documents_item').on('search_documents').column('item_id').execute();
  await db.schema.createIndex('search_documents_digest').on('search_documents').column('digest').execute();

  await db.schema
    .createTable('search_words')
    .addColumn('word', 'text', (column) => column.primaryKey())
    .modifyEnd(sql`without rowid`)
    .execute();

  // Text arrives already cut into terms, so the tokenizer has only to split at spaces.
  await sql`
    create virtual table search_index using fts5(
      title, context, text,
      content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#*'"
    )`.execute(db);
  // Lets `compactIndex` merge any two segments of a size.
  await sql`insert into search_index (search_index, rank) values ('usermerge', 2)`.execute(db);
}
