import { isUnspaced, termsOf, type Word, wordsOf } from './terms.ts';
import { FRAMING_WORDS, STOPWORDS } from './stopwords.ts';

/** Terms that must stand next to each other. */
export type Phrase = string[];

/** One thing to look for: a word, a code such as CS-101, or a quoted phrase. */
export interface Keyword {
  spelling: string;
  /** Any of these will do. The first is as typed. */
  forms: Phrase[];
  quoted: boolean;
}

export interface Query {
  keywords: Keyword[];
  /** Every term in order, stopwords included. */
  whole: Phrase;
  /** It could be words remembered from a text, typed without quotes. */
  mayBeQuotation: boolean;
}

const QUESTION = /^\W*(?:wh(?:at|ere|en|ich|o|y)|how)\b|[?？]\s*$/i;
const LONGEST_QUOTATION = 24;
const QUOTED = /"([^"]+)"|[“„]([^“”]+)[”“]|«([^»]+)»|「([^」]+)」/g;

/** Takes whatever people type. Nothing in it is an operator, but for a pair of double quotes. */
export function parseQuery(text: string, { quotes = true } = {}): Query {
  // In Hebrew a double quote inside a word marks an abbreviation.
  const marked = text.replace(/(?<=\p{sc=Hebrew})"(?=\p{sc=Hebrew})/gu, '״');
  const typed = quotes ? marked : marked.replace(QUOTED, (phrase) => ` ${phrase.slice(1, -1)} `);
  const quoted = [...typed.matchAll(QUOTED)].flatMap(([phrase]) => keywordOf(wordsOf(phrase), true));
  const loose = groupsIn(typed.replace(QUOTED, ' ')).flatMap((words) => keywordOf(words, false));

  const content = loose.filter(({ spelling }) => !STOPWORDS.has(spelling));
  // "Where does the lecturer define entropy" is about entropy, but "lecturer email" is about the lecturer.
  const isSentence = content.length < loose.length;
  const subject = content.filter(({ spelling }) => !isSentence || !FRAMING_WORDS.has(spelling));
  const chosen =
    quoted.length > 0
      ? subject
      : ([subject, content].find((list) => list.length > 0) ?? keywordOf(wordsOf(text), false));

  const distinct = new Map([...chosen, ...quoted].map((keyword) => [String(keyword.forms[0]), keyword]));
  const keywords = [...distinct.values()];
  const whole = termsOf(text);
  const addsWords = whole.length > (keywords[0]?.forms[0]?.length ?? 0) && whole.length <= LONGEST_QUOTATION;
  return { keywords, whole, mayBeQuotation: addsWords && quoted.length === 0 && !QUESTION.test(text) };
}

export function keywordFor(spelling: string): Keyword {
  return { spelling, forms: [termsOf(spelling)], quoted: false };
}

function keywordOf(words: Word[], quoted: boolean): Keyword[] {
  if (words.length === 0) return [];
  const spelling = words
    .map((word) => word.spelling)
    .join(words.every((word) => isUnspaced(word.spelling)) ? '' : ' ');
  const variants = quoted || words.length > 1 ? [] : variantsOf(spelling).map(termsOf);
  const forms = new Map([words.map((word) => word.term), ...variants].map((form) => [String(form), form]));
  return [{ spelling, forms: [...forms.values()], quoted }];
}

/** The words that belong together: each alone, but for codes and the characters of an unspaced word. */
function groupsIn(text: string): Word[][] {
  return text.split(/[\s,;/()?!]+/).flatMap((chunk) => {
    if (isUnspaced(chunk)) return unspacedWords(chunk);
    const words = wordsOf(chunk.replace(/['’](?:s|t|d|m|re|ve|ll)\b/gi, ''));
    const isCode = words.some(({ spelling }) => /^(?:\d+|.)$/.test(spelling)) && !/['’]/.test(chunk);
    return isCode ? [words] : words.map((word) => [word]);
  });
}

function unspacedWords(text: string): Word[][] {
  const segments = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)];
  const words = segments.map(({ segment }) => segment);
  // Short runs of hiragana are particles and endings.
  const content = words.filter((word) => !/^\p{sc=Hiragana}{1,3}$/u.test(word));
  const hasContent = content.some((word) => wordsOf(word).length > 0);
  return (hasContent ? content : [text]).map((word) => wordsOf(word.replace(KOREAN_PARTICLE, '')));
}

const KOREAN_PARTICLE = /(?<=\p{sc=Hangul}{2})(?:에서|으로|[은는이가을를의에란])$/u;
const HEBREW_PREFIXES = ['', 'ה', 'ו', 'ב', 'ל', 'מ', 'ש', 'וה', 'שה', 'מה'];
const SPELLINGS: [RegExp, string][] = [
  [/(?<=\w{2}[iy])s(?=e[sdr]?$|ers$|ing$|ations?$)/, 'z'],
  [/(?<=\w{2}[iy])z(?=e[sdr]?$|ers$|ing$|ations?$)/, 's'],
  [/(?<=\w{3})our(?=$|s$|ed$|ing$|al$|hoods?$)/, 'or'],
  [/(?<=\b(?:col|behavi|neighb|lab|fav|hon|vap|tum|flav))or/, 'our'],
  [/(?<=\b(?:cent|met|fib|theat|lit))re(?=s?$)/, 'er'],
  [/(?<=\b(?:cent|met|fib|theat|lit))er(?=s?$)/, 're'],
];
/** Forms that no stemmer joins. */
const IRREGULAR =
  'matrix matrices,vertex vertices,index indices,analysis analyses,hypothesis hypotheses,thesis theses,criterion criteria,phenomenon phenomena,child children,quiz quizzes,define definition,prove proof,exam examination'
    .split(',')
    .map((pair) => pair.split(' '));

function variantsOf(spelling: string): string[] {
  if (/^\p{sc=Hebrew}{3,}$/u.test(spelling)) {
    // Hebrew writes "the", "and" and "in" as part of the next word.
    const bare = spelling.replace(/^(?:[ושמ]ה|[הובלש])(?=.{3})/, '');
    return [spelling, bare].flatMap((word) => HEBREW_PREFIXES.map((prefix) => prefix + word));
  }
  const irregular = IRREGULAR.find((forms) => forms.includes(spelling)) ?? [];
  return [...SPELLINGS.map(([ending, other]) => spelling.replace(ending, other)), ...irregular];
}
