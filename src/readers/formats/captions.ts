import type { Passage } from '../../model/passage.ts';
import { htmlToMarkdown } from '../html.ts';
import { runsOf } from '../passages.ts';

const CUES_PER_PASSAGE = 15;
const START = /^\s*(?:WEBVTT|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->)/;
const CUE = /^((?:\d+:)?\d\d:\d\d)[,.]\d+ *--> *((?:\d+:)?\d\d:\d\d).*\n((?:.+\n?)*)/gm;

const clock = (time: string): string => time.padStart(8, '00:');

/** WebVTT or SubRip captions, by stretch of time. Undefined for any other text. */
export function readCaptions(source: string): Passage[] | undefined {
  if (!START.test(source)) return undefined;
  let previous: string[] = [];
  const cues = [...source.matchAll(CUE)].flatMap(([, from = '', to = '', body = '']) => {
    const lines = body.split('\n').map(spoken).filter(Boolean);
    // Automatic captions roll: a cue begins with the line that ended the one before.
    const text = (lines[0] === previous.at(-1) ? lines.slice(1) : lines).join(' ');
    previous = lines;
    return text ? { from, to, text } : [];
  });
  return runsOf(cues, CUES_PER_PASSAGE).map((run) => ({
    locator: `time ${clock(run[0].from)}-${clock(run.at(-1)?.to ?? '')}`,
    text: run.map(({ text }) => text).join(' '),
  }));
}

const spoken = (line: string): string =>
  htmlToMarkdown(line.replace(/<v[^ <>]* ([^<>]+)>/g, '$1: ').replace(/<[\w/][^<>]*>/g, ''));
