import { applyEdits, modify, parse as parseJson, type ParseError } from 'jsonc-parser/lib/esm/main.js';
import { parse as parseToml, stringify as stringifyToml, TomlError } from 'smol-toml';

export type Table = Record<string, unknown>;

/** Where a server's entry lies in a settings file. */
export type Place = [section: string, name: string];

/** The syntax of a host's settings file. */
export interface Format {
  /** Throws a `Malformed`. */
  parse(text: string): unknown;
  /** The text with `entry` in its place, and every other character as it was. */
  edit(text: string, place: Place, entry: Table, before?: Table): string;
}

/** It tells only the line, because a parser's own message may quote a secret. */
export class Malformed extends Error {
  constructor(line: number) {
    super(`it has a mistake on line ${line}`);
  }
}

const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

function jsonFormat({ lenient }: { lenient: boolean }): Format {
  return {
    parse(text) {
      const errors: ParseError[] = [];
      const options = { disallowComments: !lenient, allowTrailingComma: lenient, allowEmptyContent: true };
      const value: unknown = parseJson(text, errors, options);
      if (errors[0]) throw new Malformed(text.slice(0, errors[0].offset).split('\n').length);
      return value === undefined ? {} : value;
    },

    edit(text, place, entry, before) {
      const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
      const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
      // A new last property would come between the one before it and that one's comment.
      const options = { formattingOptions, getInsertionIndex: () => 0 };
      const set = (edited: string, path: string[], value: unknown): string =>
        applyEdits(edited, modify(edited, path, value, options));
      if (!before) return set(text.trim() ? text : '{}\n', place, entry);
      return Object.keys({ ...before, ...entry })
        .filter((key) => JSON.stringify(entry[key]) !== JSON.stringify(before[key]))
        .reduce((edited, key) => set(edited, [...place, key], entry[key]), text);
    },
  };
}

export const json = jsonFormat({ lenient: false });
export const jsonWithComments = jsonFormat({ lenient: true });

export const toml: Format = {
  parse(text) {
    try {
      return parseToml(text, { integersAsBigInt: 'asNeeded' });
    } catch (error) {
      throw error instanceof TomlError ? new Malformed(error.line) : error;
    }
  },

  /** The entry's tables are written afresh where the first of them stood. Comment lines within them stay. */
  edit(text, [section, name], entry) {
    const tables = stringifyToml({ [section]: { [name]: entry } })
      .trim()
      .split('\n');
    const ownHeader = new RegExp(`^\\[${section}\\.${name}[.\\]]`);
    const kept: string[] = [];
    let isOwn = false;
    let position: number | undefined;
    for (const line of text.trim() ? text.trimEnd().split(/\r?\n/) : []) {
      const bare = line.replace(/[\s"']/g, '');
      if (bare.startsWith('[')) isOwn = ownHeader.test(bare);
      if (isOwn) position ??= kept.length;
      if (!isOwn || /^(#|$)/.test(bare)) kept.push(line);
    }
    if (position === undefined && kept.length > 0) kept.push('');
    return [...kept.toSpliced(position ?? kept.length, 0, ...tables), ''].join(lineEndOf(text));
  },
};
