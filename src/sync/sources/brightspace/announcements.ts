import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import type { Course } from './course.ts';
import { attached, withFiles } from './files.ts';
import { proseOf } from './prose.ts';
import { newsItem } from './wire/content.ts';

/** The whole list every time, since asking for what is new would not show a removal. */
export async function readAnnouncements(course: Course): Promise<Listing<Observation>> {
  const { items, problem } = await course.api.array(course.route('news/', 'the announcements'), newsItem);
  const published = items
    .filter(({ IsPublished }) => IsPublished !== false)
    .map(async ({ Id, Title, Body, StartDate, CreatedDate, Attachments }) => {
      const prose = await proseOf(course, Body);
      const item: Observation = {
        key: course.key('announcement', Id),
        kind: 'announcement',
        title: Title,
        url: `${course.root}/d2l/lms/news/main.d2l?ou=${course.id}`,
        body: prose.body,
        postedAt: StartDate ?? CreatedDate,
      };
      return withFiles(item, attached(course, `news/${Id}/attachments`, Attachments), prose);
    });
  return listingOf((await Promise.all(published)).flat(), [problem]);
}
