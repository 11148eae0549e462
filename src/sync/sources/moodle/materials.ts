import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { attempt, SourceError } from '../../source-error.ts';
import { activityItem } from './activity.ts';
import type { Run } from './catalogue.ts';
import { attachments, downloadPath, fileInfo, requireDownloads, withContent } from './files.ts';
import { listingFrom, type Reading } from './reading.ts';
import { markdown, plain } from './text.ts';
import type { Module } from './wire/activities.ts';

const filesIn = ({ contents }: Module): Module['contents'] => contents.filter(({ type }) => type === 'file');

export async function readPages({ root, catalogue }: Run, course: CourseInfo): Promise<Listing<Observation>> {
  const { items, problem } = await catalogue.pages(course);
  const pages = items.flatMap(({ coursemodule, name, content, contentfiles }) => {
    const item = activityItem(root, 'page', coursemodule, name);
    return withContent(root, item, content, attachments(root, item.key, 'content', contentfiles));
  });
  return listingOf(pages, [problem]);
}

/** The text on the course page itself: its labels, and the summary, which often serves as the syllabus. */
export async function readLabels(
  { root, catalogue }: Run,
  course: CourseInfo,
): Promise<Listing<Observation>> {
  const { items, problem } = await catalogue.labels(course);
  const labels = items.flatMap(({ coursemodule, name, intro, introfiles }) => {
    const item = { ...activityItem(root, 'label', coursemodule, name), url: course.url };
    return withContent(root, item, intro, attachments(root, item.key, 'intro', introfiles));
  });
  const body = course.memo?.summary;
  const summary: Observation = {
    key: `summary:${course.key}`,
    kind: 'page',
    title: 'Course summary',
    url: course.url,
    body,
  };
  return listingOf(body ? [summary, ...labels] : labels, [problem]);
}

export async function readBooks(run: Run, course: CourseInfo, scope: Scope): Promise<Listing<Observation>> {
  const [{ items, problem }, known] = await Promise.all([run.catalogue.modules(course), run.known(scope)]);
  const books = items.filter(({ modname, uservisible }) => modname === 'book' && uservisible);
  return listingFrom(
    books.map((book) => readBook(run, book, known)),
    problem,
  );
}

/** A book is one page with a heading for each chapter. Chapters are files, fetched only when one has moved. */
async function readBook(run: Run, book: Module, known: Map<ItemKey, Observation>): Promise<Reading> {
  const item = activityItem(run.root, 'book', book.id, book.name);
  const entries = filesIn(book);
  const chapters = entries.filter(({ filename, filesize }) => filename === 'index.html' && !filesize);
  const revision = chapters.map(({ filepath, timemodified = 0 }) => `${filepath}${timemodified}`).join();
  const { body, memo } = known.get(item.key) ?? {};
  const isCurrent = run.depth !== 'deep' && memo?.revision === revision;
  const texts = isCurrent
    ? []
    : await Promise.all(chapters.map((each) => attempt(() => readChapter(run, each))));
  const problem = texts.find((each) => each.problem)?.problem;
  // What could be read stands in only until the book has once been read whole.
  const text =
    isCurrent || (problem && memo)
      ? { body, memo }
      : {
          body: texts.flatMap(({ value }) => value ?? []).join('\n\n'),
          memo: problem ? undefined : { revision },
        };
  const files = attachments(
    run.root,
    item.key,
    'chapter',
    entries.filter((entry) => !chapters.includes(entry)),
  );
  return { items: [{ ...item, ...text, children: files.map(({ key }) => key) }, ...files], problem };
}

async function readChapter(
  { root, http, service }: Run,
  chapter: Module['contents'][number],
): Promise<string> {
  const url = downloadPath(root, chapter.fileurl);
  if (!url) throw new SourceError('unrecognised', 'A chapter of a book lies outside the Moodle site.');
  requireDownloads(service);
  const text = markdown((await service.explained(http.request({ url, form: {} }))).text, root + url);
  return text.startsWith('#') ? text : `### ${plain(chapter.content)}\n\n${text}`;
}

export async function readFiles(run: Run, course: CourseInfo): Promise<Listing<Observation>> {
  const { items: modules, problem } = await run.catalogue.modules(course);
  const files = modules.flatMap((module) => {
    if (!module.uservisible) return [];
    if (module.modname === 'folder') return folder(run, module);
    return module.modname === 'resource' ? resource(run, module) : [];
  });
  return listingOf(files, [problem]);
}

/** The activity is its main file, so that an upload under a new name is a new version of the same item. */
function resource({ root }: Run, module: Module): Observation[] {
  const [main, ...others] = filesIn(module).toSorted((a, b) => (b.sortorder ?? 0) - (a.sortorder ?? 0));
  const item = {
    ...activityItem(root, 'resource', module.id, module.name),
    file: main && fileInfo(root, main),
  };
  return withContent(root, item, module.description, attachments(root, item.key, 'content', others));
}

function folder({ root }: Run, module: Module): Observation[] {
  const item = activityItem(root, 'folder', module.id, module.name);
  const files = filesIn(module).flatMap((entry) =>
    attachments(root, item.key, 'content', [entry]).map((file): Observation => ({
      ...file,
      origin: 'list',
      title: `${entry.filepath.slice(1)}${entry.filename}`,
      file: { ...fileInfo(root, entry), folder: `${item.title}${entry.filepath}`.replace(/\/$/, '') },
    })),
  );
  return withContent(root, item, module.description, files);
}
