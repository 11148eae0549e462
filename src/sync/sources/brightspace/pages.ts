import { digestOf } from '../../../model/digest.ts';
import type { ItemKey, Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { labelled } from '../../item-fields.ts';
import { attempt } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import type { TopicEntry } from './contents.ts';
import type { Course } from './course.ts';
import type { Downloads } from './downloads.ts';
import { filesOf, folderUrl, withFiles } from './files.ts';
import { MISSING, revisionOf } from './outline.ts';
import { proseOf } from './prose.ts';
import { DAILY, roundOf } from './revisit.ts';
import { joined, noneIfAbsent } from './side-reads.ts';
import { overview } from './wire/content.ts';

export async function readOverview(course: Course): Promise<Listing<Observation>> {
  const found = await noneIfAbsent(course.api.one(course.route('overview', 'the course overview'), overview));
  const prose = await proseOf(course, found?.Description);
  if (!prose.body && !found?.HasAttachment) return listingOf([]);
  const handle = { course: course.id, route: 'overview/attachment' };
  const name = 'Course overview attachment';
  const attachment: Observation = {
    key: course.key('attachment', 'overview'),
    kind: 'file',
    origin: 'link',
    title: name,
    file: { name, handle },
  };
  const page: Observation = {
    key: course.key('page', 'overview'),
    kind: 'page',
    title: 'Course overview',
    url: `${course.root}/d2l/home/${course.id}`,
    body: prose.body,
  };
  return listingOf(withFiles(page, filesOf(found?.HasAttachment ? [attachment] : []), prose));
}

/** HTML topics. A teacher may overwrite one without its date moving, so all are read again daily. */
export async function readPages(
  course: Course,
  scope: Scope,
  downloads: Downloads,
): Promise<Listing<Observation>> {
  const [contents, known] = await Promise.all([course.contents(), course.known(scope)]);
  const round = roundOf(course, 'pages', DAILY);

  async function observe(entry: TopicEntry): Promise<Entries<Observation>> {
    const { heading, wire, locked } = entry;
    if (locked) return { items: [{ ...heading, locked }] };
    const earlier = known.get(heading.key);
    const kept = earlier && !earlier.locked ? withKnownFiles(earlier, heading.title, known) : undefined;
    const signs = digestOf([revisionOf(course, entry), wire.Description]);
    const isMissing = earlier?.facts?.Status === MISSING && course.depth !== 'deep';
    const isCurrent = earlier?.memo?.signs === signs && (!round.isDue || isMissing);
    // To Brightspace a page is a file, so the setting that stops downloads stops these too.
    if (isCurrent || !course.settings.files.download) return { items: kept ?? [heading] };

    const { value: html, problem } = await attempt(() => downloads.page(course, wire.TopicId));
    if (problem?.code === 'not-found') {
      const [page = heading, ...files] = kept ?? [];
      return { items: [{ ...page, facts: { Status: MISSING }, memo: { signs } }, ...files] };
    }
    if (problem) return { items: kept ?? [heading], problem };
    const prose = await proseOf(
      course,
      { Html: html, Text: undefined },
      folderUrl(course, wire.Url ?? '').href,
    );
    const description = await proseOf(course, wire.Description);
    const page = {
      ...heading,
      body: prose.body,
      sections: labelled({ Description: description.body }),
      memo: { signs },
    };
    return { items: withFiles(page, prose, description) };
  }

  const pages = [...contents.topics.values()].filter(({ heading }) => heading.kind === 'page');
  const { items, problem } = joined(await Promise.all(pages.map(observe)));
  if (round.isDue) round.done();
  return listingOf(items, [contents.problem, problem]);
}

function withKnownFiles(page: Observation, title: string, known: Map<ItemKey, Observation>): Observation[] {
  const files = (page.children ?? [])
    .flatMap((key) => known.get(key) ?? [])
    .filter(({ kind }) => kind === 'file');
  return [{ ...page, title }, ...files];
}
