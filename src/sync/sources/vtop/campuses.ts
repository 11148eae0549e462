import { pastedUrl } from '../../pasted-url.ts';

export const ZONE = 'Asia/Kolkata';

const CAMPUSES = [
  { name: 'VIT Vellore', host: 'vtop.vit.ac.in', typed: ['vellore'] },
  { name: 'VIT Chennai', host: 'vtopcc.vit.ac.in', typed: ['chennai'] },
  { name: 'VIT-AP', host: 'vtop.vitap.ac.in', typed: ['ap', 'amaravati', 'amaravathi', 'andhrapradesh'] },
  { name: 'VIT Bhopal', host: 'vtop.vitbhopal.ac.in', typed: ['bhopal'] },
] as const;

export type Campus = (typeof CAMPUSES)[number];

export function campusAt(host: string): Campus | undefined {
  return CAMPUSES.find((campus) => campus.host === host);
}

/** By a name as people write it, such as `vellore`, `VIT-AP` or `VIT Chennai campus`. */
export function campusNamed(name: string): Campus | undefined {
  const bare = name
    .toLowerCase()
    .replace(/[^a-z]/g, '')
    .replace(/^vit|university|campus/g, '');
  return CAMPUSES.find(({ typed }) => typed.some((word) => word === bare));
}

export function rootOf(pasted: string): string {
  return `${pastedUrl(campusNamed(pasted)?.host ?? pasted).origin}/vtop`;
}
