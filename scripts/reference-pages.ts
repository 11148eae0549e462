import * as z from 'zod';
import { describeTool, TOOLS } from '../src/mcp/catalogue.ts';
import { settingsSchema } from '../src/model/settings.ts';

const GENERATED = '<!-- Generated from the definitions. `npm run docs` writes it again. -->';

const row = (...cells) => `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`;
const table = (headings, rows) => [row(...headings), row(...headings.map(() => '---')), ...rows].join('\n');

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  return schema.type === 'array' ? `list of ${typeOf(schema.items)}` : schema.type;
}

function toolSection({ name, description, inputSchema: { properties, required = [] } }) {
  const rows = Object.entries(properties)
    .filter(([input]) => input !== 'cursor')
    .map(([input, schema]) =>
      row(
        `\`${input}\`${required.includes(input) ? ' (required)' : ''}`,
        typeOf(schema),
        schema.description ?? '',
      ),
    );
  return [
    `## \`${name}\``,
    description,
    ...(rows.length > 0 ? [table(['Input', 'Type', 'Meaning'], rows)] : []),
  ];
}

function settingRows({ properties }, prefix = '') {
  return Object.entries(properties).flatMap(([key, schema]) => {
    if (schema.properties) return settingRows(schema, `${prefix}${key}.`);
    const fallback = schema.default === undefined ? '' : `\`${JSON.stringify(schema.default)}\``;
    return row(`\`${prefix}${key}\``, typeOf(schema), fallback, schema.description);
  });
}

const page = (...blocks) => `${blocks.join('\n\n')}\n`;

/** The pages under docs/ that are made from the code, by file name. */
export const referencePages = {
  'tools.md': page(
    '# Tools',
    GENERATED,
    'Every tool is read-only and answers in text, about 10,000 characters a page; each takes the `cursor` that a page ends with. ' +
      '`course` takes a ref, code, name or near miss, and an ambiguous one lists the candidates. ' +
      'Every answer starts with its [freshness and coverage](coverage.md). ' +
      'From a shell, `coursepack call list_deadlines \'{"days": 7}\'` prints what an assistant would get.',
    ...TOOLS.map(describeTool).flatMap(toolSection),
  ),
  'settings.md': page(
    '# Settings',
    GENERATED,
    'Settings are one `config.json` in the data folder. `coursepack config path` prints where it is, and ' +
      '`coursepack config set files.maxFileMb 250` changes one value. A misspelt name or a wrong value is refused, with its place.',
    table(
      ['Setting', 'Type', 'Default', 'Meaning'],
      settingRows(z.toJSONSchema(settingsSchema, { io: 'input' })),
    ),
    '## Environment',
    table(
      ['Variable', 'Meaning'],
      [
        row(
          '`COURSEPACK_HOME`',
          'The data folder. By default `$XDG_DATA_HOME/coursepack` or `~/.local/share/coursepack`, and on Windows `%USERPROFILE%\\.coursepack`.',
        ),
        row('`COURSEPACK_TOKEN_<ACCOUNT>`', 'A token for that account, which is never written to disk.'),
        row(
          '`COURSEPACK_KEYCHAIN=off`',
          'Keep sign-ins in a private file, and leave the system keychain alone.',
        ),
        row('`COURSEPACK_DEBUG=1`', 'Log each request to standard error, without secrets.'),
        row('`COURSEPACK_NOW`', 'Set the clock to an ISO 8601 time, for replaying recordings.'),
        row('`HTTPS_PROXY`, `NO_PROXY`', 'The proxy, unless `sync.proxy` is set.'),
        row('`NO_COLOR`', 'No colour on a terminal.'),
      ],
    ),
  ),
};
