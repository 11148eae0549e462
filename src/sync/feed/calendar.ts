import { decodeBuffer } from 'encoding-sniffer';
import ICAL from 'ical.js';
import type { Problem } from '../../model/listing.ts';
import type { Instant } from '../../model/when.ts';
import { SourceError } from '../source-error.ts';
import { clocksOf } from './clock.ts';
import type { FeedEvent } from './convention.ts';
import { readEntry, textOf, type Entry } from './entry.ts';
import { repeater } from './repeats.ts';
import { eventsOf } from './series.ts';
import { UnreadableEntry } from './unreadable-entry.ts';

export interface Calendar {
  productId: string;
  name?: string;
  events: FeedEvent[];
  /** Why there may be more than `events`. */
  problem?: Problem;
}

const MOST_ENTRIES = 50_000;

/** Reads iCalendar. An entry that cannot be read spoils only itself. `zone` is for times that name none. */
export function parseCalendar(bytes: Uint8Array, { zone, now }: { zone: string; now: Instant }): Calendar {
  if (bytes.length === 0) throw new SourceError('unrecognised', 'The calendar feed or file is empty.');
  const parts = partsOf(linesOf(bytes));
  if (parts.entries.length > MOST_ENTRIES) {
    throw new SourceError('too-large', 'The calendar has more than 50,000 entries.');
  }
  const header = componentOf(['BEGIN:VCALENDAR', ...parts.header, 'END:VCALENDAR']);
  const zones = parts.zones.flatMap((lines) => tried(() => componentOf(lines)).value ?? []);
  const clocks = clocksOf(zones, [textOf(header, 'x-wr-timezone') ?? zone, zone]);
  const repeat = repeater(now);
  const results = parts.entries.map((lines) => tried(() => readEntry(componentOf(lines), clocks, repeat)));

  const allCancelled = textOf(header, 'method')?.toUpperCase() === 'CANCEL';
  const entries = results.flatMap(({ value }): Entry[] =>
    value ? [{ ...value, cancelled: value.cancelled || allCancelled }] : [],
  );
  const firstBad = results.findIndex(({ fault }) => fault);
  const cause = `${results.length - entries.length} of ${results.length} entries in the calendar could not be read: entry ${firstBad + 1} ${results[firstBad]?.fault ?? ''}.`;
  return {
    productId: textOf(header, 'prodid') ?? '',
    name: textOf(header, 'x-wr-calname'),
    events: eventsOf(entries, zone),
    problem: firstBad < 0 ? undefined : { code: 'incomplete', cause },
  };
}

function linesOf(bytes: Uint8Array): string[] {
  // A fold may fall inside a character, and such a one must go while the text is still bytes.
  const whole = Buffer.from(bytes)
    .toString('latin1')
    .replace(/\r?\n[ \t](?=[\x80-\xbf])/g, '');
  const text = decodeBuffer(Buffer.from(whole, 'latin1'), { transportLayerEncodingLabel: 'utf-8' });
  // Text that went through an editor or a mail program may have the same padding on every line.
  const padding = /BEGIN:VCALENDAR([ \t]*)/i.exec(text)?.[1] ?? '';
  return text
    .split(/\r\n?|\n/)
    .filter((line) => /[^ \t]/.test(line))
    .map((line) => (padding && line.endsWith(padding) ? line.slice(0, -padding.length) : line))
    .join('\n')
    .replace(/\n[ \t]/g, '')
    .split('\n')
    .map((line) => line.trim());
}

interface Parts {
  header: string[];
  zones: string[][];
  entries: string[][];
}

function partsOf(lines: string[]): Parts {
  const has = (marker: string): number => lines.filter((line) => line.toUpperCase() === marker).length;
  const calendars = has('BEGIN:VCALENDAR');
  if (calendars === 0) throw new SourceError('unrecognised', 'That is not an iCalendar feed or file.');
  if (has('END:VCALENDAR') < calendars) throw new SourceError('incomplete', 'The calendar is cut short.');

  const parts: Parts = { header: [], zones: [], entries: [] };
  let open: string[] | undefined;
  for (const line of lines) {
    const [, edge, name] = /^(BEGIN|END):(VEVENT|VTODO|VTIMEZONE)$/.exec(line.toUpperCase()) ?? [];
    if (edge === 'BEGIN') parts[name === 'VTIMEZONE' ? 'zones' : 'entries'].push((open = []));
    if (open) open.push(line);
    else if (/^(?:PRODID|METHOD|X-WR-CALNAME|X-WR-TIMEZONE)(?:;[\w-]+=[\w-]+)*:/i.test(line))
      parts.header.push(line);
    if (edge === 'END') open = undefined;
  }
  return parts;
}

function componentOf(lines: string[]): ICAL.Component {
  return ICAL.Component.fromString(lines.join('\n'));
}

function tried<T>(read: () => T): { value?: T; fault?: string } {
  try {
    return { value: read() };
  } catch (error) {
    // The messages of ical.js quote the feed.
    return { fault: error instanceof UnreadableEntry ? error.message : 'is not valid iCalendar' };
  }
}
