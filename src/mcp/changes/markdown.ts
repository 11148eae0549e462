import type { Viewpoint } from '../text/dates.ts';
import { oneLine } from '../text/quoting.ts';
import { joined, section } from '../text/words.ts';
import { type News, TOPICS } from './news.ts';
import { newsText, openingText, TOPIC_HEADINGS } from './text.ts';

/** For a page that will be rendered, where a school's words must not become links, images or HTML. */
export function newsMarkdown(news: News[], view: Viewpoint): string[] {
  function linesOf(each: News): string[] {
    const { course, url } = each;
    const title = literal(oneLine(each.title));
    const name = url ? `[${title}](<${url.replaceAll('\\', '%5C')}>)` : title;
    const opening = openingText(each);
    return [
      `- ${joined([course && `**${literal(course)}**`, name], ' ')}: ${literal(newsText(each, view))}`,
      ...(opening ? [`  > “${literal(opening)}”`] : []),
    ];
  }
  return TOPICS.flatMap((topic) =>
    section(TOPIC_HEADINGS[topic], news.filter((each) => each.topic === topic).flatMap(linesOf)),
  );
}

export function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>&~#|$]/g, '\\$&');
}
