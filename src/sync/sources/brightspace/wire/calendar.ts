import * as z from 'zod';
import { choice, flag, id, instant, many, maybe, text, title } from './fields.ts';

/** A local date, sent with a time that means nothing. */
const day = maybe(
  z
    .string()
    .transform((date) => date.slice(0, 10))
    .pipe(z.iso.date()),
);

const times = z.object({
  IsAllDayEvent: flag,
  StartDateTime: instant,
  EndDateTime: instant,
  StartDay: day,
  EndDay: day,
});
export type Times = z.infer<typeof times>;

const eventData = times.extend({
  CalendarEventId: id,
  OrgUnitId: id,
  Title: title,
  Description: text,
  LocationName: text,
  IsRecurring: flag,
  AssociatedEntity: maybe(z.object({ AssociatedEntityType: z.string(), AssociatedEntityId: id })),
  EventType: choice,
});

export type CalendarEntry = z.infer<typeof eventData> & { Occurrences: Times[] };

export const event = eventData.transform((data): CalendarEntry => ({ ...data, Occurrences: [] }));

export const eventWithOccurrences = z
  .object({ EventDataInfo: eventData, Occurrences: many(times) })
  .transform(({ EventDataInfo, Occurrences }): CalendarEntry => ({ ...EventDataInfo, Occurrences }));

export const scheduledItem = z.object({
  OrgUnitId: id,
  ItemId: id,
  ItemName: title,
  ItemType: choice,
  StartDate: instant,
  EndDate: instant,
  DueDate: instant,
  DateCompleted: instant,
  IsExempt: flag,
});
export type ScheduledItem = z.infer<typeof scheduledItem>;
