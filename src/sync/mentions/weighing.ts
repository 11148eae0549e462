import { assessmentsIn, isSame } from '../../model/assessment.ts';
import { deadlineOf } from '../../model/deadline.ts';
import { namesExam } from '../../model/exam.ts';
import type { Item } from '../../model/item.ts';
import { type KnownDate, type Mention, weighMentions } from '../../model/mention.ts';
import { agree, type Instant } from '../../model/when.ts';
import type { KeptMention } from '../../store/mentions.ts';
import type { Entry } from '../../store/queries/entries.ts';

interface Sourced extends Mention {
  itemId: number;
  /** Of a post. Pages and files get edited, so their age is unknown. */
  postedAt?: Instant;
}

export const isPost = ({ kind }: Item): boolean => kind === 'announcement' || kind === 'message';

/** Of all that was found in one course's entries, what adds to the dates that the school lists there. */
export function keptMentions(entries: Entry[], found: Map<number, Mention[]>, zone: string): KeptMention[] {
  const newestFirst = entries
    .flatMap(({ id, item }) =>
      (found.get(id) ?? []).map((mention): Sourced => ({
        ...mention,
        itemId: id,
        postedAt: isPost(item) ? item.postedAt : undefined,
      })),
    )
    .sort((a, b) => (b.postedAt ?? 0) - (a.postedAt ?? 0));

  return weighMentions(newestFirst, entries.flatMap(listedDates), zone).flatMap(
    ({ mention, contradicts }) => {
      const { postedAt, ...kept } = mention;
      const revision = revisionOf(mention, newestFirst, zone);
      // The teacher has since announced the very date that is listed, so nothing is in doubt.
      if (revision && contradicts && agree(revision.when, contradicts.when, zone)) return [];
      return {
        ...kept,
        contradicts: contradicts && { itemId: contradicts.itemId, when: contradicts.when },
        revisedBy: revision && { itemId: revision.itemId, when: revision.when },
      };
    },
  );
}

function listedDates({ id: itemId, item }: Entry): (KnownDate & { itemId: number })[] {
  const { title, dates, event } = item;
  const deadline = deadlineOf(item);
  const others = [dates?.opens, dates?.closes, dates?.extendedFrom].filter((when) => when !== undefined);
  if (deadline) return [{ itemId, title, when: deadline.when, others }];
  const isSitting = event?.type === 'exam' || (event?.type === 'event' && namesExam(title, { orQuiz: true }));
  if (!isSitting || event.cancelled) return [];
  return event.occurrences.map(({ starts }) => ({ itemId, title, when: starts }));
}

/** The newest post about the same assessment, if it is newer than the mention's own text and gives another date. */
function revisionOf(mention: Sourced, newestFirst: Sourced[], zone: string): Sourced | undefined {
  const [name] = assessmentsIn(mention.label);
  const newest = newestFirst.find(
    ({ label, postedAt = 0 }) =>
      name && postedAt > (mention.postedAt ?? 0) && assessmentsIn(label).some((other) => isSame(other, name)),
  );
  return newest && !agree(newest.when, mention.when, zone) ? newest : undefined;
}
