import { assessmentsIn, isSitting } from '../model/assessment.ts';
import { isSettled } from '../model/deadline.ts';
import type { Mention } from '../model/mention.ts';
import { itemRef } from '../model/ref.ts';
import { type Instant, isWithin, latest, roughly, type When } from '../model/when.ts';
import { datesOfMention, mentionsNear } from '../store/mentions.ts';
import { entriesById, isSelected } from '../store/queries/entries.ts';
import { type Context, type Heading, headingOf } from './context.ts';
import type { Range } from './parameters.ts';
import { instantText, type Viewpoint, whenText } from './text/dates.ts';
import { oneLine, plainOrQuoted, quoted } from './text/quoting.ts';
import { joined, section } from './text/words.ts';
import { workOf } from './work.ts';

/** A date that only prose gives, under the heading of the text that gives it. */
export interface Unconfirmed extends Mention {
  source: Heading & { postedAt?: Instant };
  /** The listed work or exam that has another date. */
  contradicts?: Heading & { when: When };
  /** A later post that gives another date. */
  revisedBy?: { ref: string; when: When };
}

export const UNCONFIRMED_HEADING = 'Unconfirmed: dates found only in text';
const QUOTE_LENGTH = 180;

/** In order of time. Those in a text that the student has hidden, or about work that is finished, stay out. */
export async function findUnconfirmed(context: Context, range: Range): Promise<Unconfirmed[]> {
  const { db, selection, zone } = context;
  const mentions = (await mentionsNear(db, range)).filter((mention) =>
    datesOfMention(mention).some((when) => isWithin(latest(when, zone), range)),
  );
  if (mentions.length === 0) return [];
  const entries = await entriesById(
    db,
    mentions.flatMap(({ itemId, contradicts }) => [itemId, contradicts?.itemId ?? itemId]),
  );
  return mentions
    .flatMap(({ itemId, contradicts, revisedBy, ...mention }): Unconfirmed[] => {
      const [source, listed] = [entries.get(itemId), entries.get(contradicts?.itemId ?? 0)];
      if (!source || source.gone_at !== null || source.tick === 'hidden') return [];
      if (!isSelected(source, selection)) return [];
      if (listed && (listed.tick === 'hidden' || isSettled(workOf(listed, context).standing))) return [];
      return [
        {
          ...mention,
          source: { ...headingOf(source, context), postedAt: source.item.postedAt },
          contradicts: contradicts && listed && { ...headingOf(listed, context), when: contradicts.when },
          revisedBy: revisedBy && { ref: itemRef(revisedBy.itemId), when: revisedBy.when },
        },
      ];
    })
    .sort((a, b) => roughly(a.when) - roughly(b.when));
}

/** An exam, test or quiz, as against something to hand in. */
export const isSat = ({ label }: Mention): boolean => assessmentsIn(label).some(isSitting);

export function unconfirmedDateText({ when, alternative }: Mention, view: Viewpoint): string {
  return alternative
    ? `${whenText(when, view)} or ${whenText(alternative, view)}, ambiguous`
    : whenText(when, view);
}

export function doubtsOf({ source, contradicts, revisedBy }: Unconfirmed, view: Viewpoint): string[] {
  const doubts = [
    contradicts && source.postedAt !== undefined ? `posted ${instantText(source.postedAt, view)}` : undefined,
    contradicts &&
      `CONFLICT: ${quoted(contradicts.title)} [${contradicts.ref}] is listed for ${whenText(contradicts.when, view)}`,
    revisedBy && `a later post [${revisedBy.ref}] says ${whenText(revisedBy.when, view)}`,
  ];
  return doubts.filter((doubt) => doubt !== undefined);
}

export function unconfirmedLines(mention: Unconfirmed, view: Viewpoint): string[] {
  const { label, quote, locator, source } = mention;
  const place = locator !== '' && locator !== 'title' && plainOrQuoted(locator);
  return [
    `- ${joined([
      unconfirmedDateText(mention, view),
      joined([source.course, quoted(label)], ' '),
      joined([`in ${source.kind} ${quoted(source.title, 60)} [${source.ref}]`, place], ', '),
      ...doubtsOf(mention, view),
    ])}`,
    `  > ${oneLine(quote, QUOTE_LENGTH)}`,
  ];
}

export function unconfirmedSection(mentions: Unconfirmed[], view: Viewpoint): string[] {
  return section(
    UNCONFIRMED_HEADING,
    mentions.flatMap((mention) => unconfirmedLines(mention, view)),
  );
}
