import type { Section } from '../documents/index.ts';
import { SCHOOLS } from '../schools.ts';
import { seeded, times, type Random } from './random.ts';
import { ENDINGS, STOPWORDS, SYLLABLES } from './words.ts';

const VOCABULARY_SIZE = 50_000;
const TOPIC_SHARE = 0.1;

function writtenWords(): string[] {
  const text = Object.values(SCHOOLS)
    .flatMap(({ courses }) => courses.flatMap(({ modules }) => modules.flatMap(({ files }) => files)))
    .flatMap((file) => ('sections' in file ? file.sections() : []))
    .map((section) => section.text.toLowerCase())
    .join(' ');
  const counts = new Map<string, number>();
  for (const word of text.match(/[a-z]{3,}/g) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([word]) => word);
}

let ranked: string[] | undefined;

/** Commonest first: stopwords, then the words of the written lectures, then a long tail of invented ones. */
export function vocabulary(): string[] {
  if (ranked) return ranked;
  const random = seeded(0);
  const words = new Set([...STOPWORDS, ...writtenWords()]);
  while (words.size < VOCABULARY_SIZE) {
    const stem = times(random.pick([1, 2, 2, 2, 2, 2, 3]), () => random.pick(SYLLABLES)).join('');
    for (const ending of random.pick(ENDINGS).slice(0, random.between(1, 4))) words.add(stem + ending);
  }
  return (ranked = [...words]);
}

/** Zipf's law: a rank whose logarithm is uniform is drawn about as often as one over the rank. */
function drawWord(random: Random, fromRank = 1): string {
  const rank = fromRank * Math.exp(random.fraction() * Math.log(VOCABULARY_SIZE / fromRank));
  return vocabulary()[Math.floor(rank) - 1] ?? '';
}

const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export interface Writer {
  title(): string;
  sentence(words: number): string;
  /** 60 to 150 words under a title. */
  section(): Section;
  html(): string;
}

/** Writes on one topic: a dozen words keep coming back, as they do within a real lecture. */
export function writer(random: Random): Writer {
  const topic = times(12, () => drawWord(random, STOPWORDS.length + 1));
  const title = (): string => capital(times(random.between(2, 3), () => random.pick(topic)).join(' '));

  function sentence(words: number): string {
    let text = capital(drawWord(random));
    for (let count = 1; count < words; count++) {
      text += ` ${random.fraction() < TOPIC_SHARE ? random.pick(topic) : drawWord(random)}`;
    }
    return `${text}.`;
  }
  const paragraph = (): string =>
    times(random.between(3, 5), () => sentence(random.between(10, 15))).join(' ');

  return {
    title,
    sentence,
    section: () => ({ title: title(), text: `${paragraph()}\n${paragraph()}` }),
    html: () => `<p>${paragraph()}</p>`,
  };
}
