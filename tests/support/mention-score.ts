import { inZone } from '../../src/model/when.ts';

const show = (when, zone) =>
  when.precision === 'day' ? when.day.slice(5) : inZone(when.at, zone).toFormat('MM-dd HH:mm');

/** A mention's date in the notation of the labels. */
export const notation = ({ when, alternative }, zone) =>
  [when, ...(alternative ? [alternative] : [])].map((each) => show(each, zone)).join('|');

/** Over cases of `{ name, expected, found }`. A mention is right only if its date, time and readings all are. */
export function score(cases) {
  const count = (pick) => cases.flatMap(pick).length;
  const right = count(({ expected, found }) => expected.filter((date) => found.includes(date)));
  const [found, expected] = [count((each) => each.found), count((each) => each.expected)];
  const wrong = cases.filter((each) => String(each.expected) !== String(each.found));
  return { right, found, expected, precision: right / found, recall: right / expected, wrong };
}
