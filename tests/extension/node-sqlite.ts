/** The extension needs `node:sqlite` with FTS5. */
export const hasBuiltInSqlite = process.versions.node.localeCompare('22.16', 'en', { numeric: true }) >= 0;
