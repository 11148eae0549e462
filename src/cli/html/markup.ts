/** Direction overrides, with which one title could turn the rest of a line around. */
const OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;

/** Only `html` makes these, so a plain string can never reach a page unescaped. */
class Markup {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}
export type { Markup };

export type Content = Markup | string | number | false | null | undefined | Content[];

/** Escapes every value, for text and for attributes in quotes. What is false or absent leaves nothing. */
export function html(pieces: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(pieces.map((piece, index) => piece + sourceOf(values[index])).join(''));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.toString();
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content)
    .replace(OVERRIDES, '')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
