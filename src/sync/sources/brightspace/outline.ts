import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import { withoutSecrets } from '../../../readers/html/secrets.ts';
import { labelled } from '../../item-fields.ts';
import type { ModuleEntry, TopicEntry } from './contents.ts';
import type { Course } from './course.ts';
import { nameIn, withFiles } from './files.ts';
import { proseOf } from './prose.ts';
import { downloadsLeaveMarks } from './visits.ts';

export async function readOutline(course: Course): Promise<Listing<Observation>> {
  const { modules, topics, problem } = await course.contents();
  const observations = await Promise.all([
    ...modules.map((entry) => observeModule(course, entry)),
    ...[...topics.values()].map((entry) => observeTopic(course, entry)),
  ]);
  return listingOf(observations.flat(), [problem]);
}

/** Some courses keep all their slides as links in the modules' descriptions. */
async function observeModule(
  course: Course,
  { heading, wire, locked, children, position }: ModuleEntry,
): Promise<Observation[]> {
  if (locked) return [{ ...heading, position, children, locked }];
  const prose = await proseOf(course, wire.Description);
  return withFiles({ ...heading, position, body: prose.body }, { children, files: [] }, prose);
}

async function observeTopic(course: Course, { heading, wire, locked }: TopicEntry): Promise<Observation[]> {
  const thin: Observation = {
    ...heading,
    origin: 'module',
    submission: wire.IsExempt ? { state: 'excused' } : undefined,
  };
  // Work has a list of its own, and so have files and pages.
  if (heading.key !== course.key('topic', wire.TopicId) || wire.TypeIdentifier === 'File') return [thin];
  if (locked) return [{ ...thin, locked }];
  const prose = await proseOf(course, wire.Description);
  const target = URL.parse(wire.Url ?? '');
  const facts = labelled({
    'Leads to': target?.protocol.startsWith('http') ? withoutSecrets(target.href) : undefined,
  });
  return withFiles({ ...thin, body: prose.body, facts }, prose);
}

export async function readFiles(course: Course): Promise<Listing<Observation>> {
  const { topics, problem } = await course.contents();
  const files = [...topics.values()]
    .filter(({ heading }) => heading.kind === 'file')
    .map(async (entry): Promise<Observation[]> => {
      const { heading, wire, locked } = entry;
      const handle = wire.IsBroken ? undefined : { course: course.id, topic: wire.TopicId };
      const file = {
        name: nameIn(wire.Url ?? '') || wire.Title,
        revision: revisionOf(course, entry),
        handle,
      };
      if (locked) return [{ ...heading, file, locked }];
      const prose = await proseOf(course, wire.Description);
      return withFiles(
        {
          ...heading,
          file,
          body: prose.body,
          facts: labelled({ Status: wire.IsBroken ? MISSING : undefined }),
        },
        prose,
      );
    });
  return listingOf((await Promise.all(files)).flat(), [problem]);
}

export const MISSING = 'Brightspace lists this topic but has lost its file.';

/** Where unopened topics are held back, opening one moves its revision, so that it is then fetched. */
export function revisionOf(course: Course, { wire }: TopicEntry): string {
  return [wire.Url, wire.LastModifiedDate, downloadsLeaveMarks(course) && !wire.Unread ? 'opened' : ''].join(
    '|',
  );
}
