import { isTag, type Element } from 'domhandler';
import { findOne, nextElementSibling, textContent } from 'domutils';
import { hasClass, oneLine } from './tree.ts';

/** MathML's layout elements, for formulas that come without their LaTeX source. */
const LAYOUTS = new Map<string, (parts: string[]) => string>([
  ['mfrac', ([top = '', bottom = '']) => `\\frac{${top}}{${bottom}}`],
  ['msqrt', (parts) => `\\sqrt{${parts.join('')}}`],
  ['mroot', ([base = '', degree = '']) => `\\sqrt[${degree}]{${base}}`],
  ['msub', ([base = '', below = '']) => `${base}_{${below}}`],
  ['munder', ([base = '', below = '']) => `${base}_{${below}}`],
  ['msup', ([base = '', above = '']) => `${base}^{${above}}`],
  ['mover', ([base = '', above = '']) => `${base}^{${above}}`],
  ['msubsup', ([base = '', below = '', above = '']) => `${base}_{${below}}^{${above}}`],
  ['munderover', ([base = '', below = '', above = '']) => `${base}_{${below}}^{${above}}`],
  ['mfenced', (parts) => `(${parts.join(', ')})`],
  ['mtable', (rows) => `\\begin{matrix}${rows.join(' \\\\ ')}\\end{matrix}`],
  ['mtr', (cells) => cells.join(' & ')],
  ['semantics', ([shown = '']) => shown],
]);

function layOut(element: Element): string {
  const parts = element.children.filter(isTag).map(layOut);
  if (parts.length === 0) return oneLine(textContent(element));
  return LAYOUTS.get(element.name)?.(parts) ?? parts.join('');
}

function fromMathMl(math: Element): string {
  const source = findOne(
    ({ name, attribs }) =>
      name === 'annotation' && /tex/i.test(attribs.encoding ?? '') && attribs.encoding !== 'text/plain',
    math.children,
  );
  return source ? textContent(source) : layOut(math);
}

/** The LaTeX of an element that is a formula, in whichever way the school's editor stored it. */
export function latexOf(element: Element): string | undefined {
  const { name, attribs } = element;
  if (name === 'math') return fromMathMl(element);
  if (isTexScript(element)) return textContent(element);
  if (name !== 'img') return undefined;
  const isFormula = hasClass(element, /^(?:equation_image|texrender)$/) || attribs.alt?.startsWith('LaTeX:');
  return attribs['data-equation-content'] ?? (isFormula ? attribs.alt?.replace(/^LaTeX:/, '') : undefined);
}

const isTexScript = (element: Element | null): boolean =>
  element?.name === 'script' && (element.attribs.type?.startsWith('math/tex') ?? false);

/** A second rendering of a formula whose source stands beside it. */
export function repeatsFormula(element: Element): boolean {
  if (hasClass(element, /^(?:katex-html|MathJax_Preview)$/)) return true;
  if (hasClass(element, /^MathJax/)) return isTexScript(nextElementSibling(element));
  return (
    hasClass(element, /^hidden-readable$/) &&
    element.children.some((child) => isTag(child) && child.name === 'math')
  );
}
