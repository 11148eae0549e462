export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** Joins the parts that are there. */
export function joined(parts: (string | false | null | undefined)[], separator = ' · '): string {
  return parts.filter(Boolean).join(separator);
}

/** The first few of a list, and how many more there are. */
export function some(names: string[], most: number): string {
  return names.length > most
    ? `${names.slice(0, most).join(', ')} and ${names.length - most} more`
    : names.join(', ');
}

/** A heading with its lines, or nothing where there are none. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', `## ${heading}`, ...lines] : [];
}
