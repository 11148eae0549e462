import { isTag, type Element } from 'domhandler';
import { textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';

const grouped = (text: string): string => (/^[\p{L}\p{N}]*$/u.test(text) ? text : `(${text})`);

/** An Office equation on one line, such as `(a+b)/2`. */
function linear(element: Element): string {
  const children = element.children.filter(isTag);
  const parts = (name: string): string[] =>
    children.filter((child) => child.name === `m:${name}`).map(linear);
  const part = (name: string): string => parts(name).join('');
  const script = (mark: string, name: string): string => part(name) && mark + grouped(part(name));
  const scripts = (): string => script('_', 'sub') + script('^', 'sup');
  const sign = (name: string, usual: string): string =>
    children[0]?.children.filter(isTag).find((property) => property.name === `m:${name}`)?.attribs['m:val'] ??
    usual;

  switch (element.name) {
    case 'm:t':
      return textContent(element);
    case 'm:f':
      return `${grouped(part('num'))}/${grouped(part('den'))}`;
    case 'm:sSub':
    case 'm:sSup':
    case 'm:sSubSup':
      return part('e') + scripts();
    case 'm:limLow':
      return `${part('e')}${script('_', 'lim')} `;
    case 'm:nary':
      return `${sign('chr', '∫')}${scripts()} ${part('e')}`;
    case 'm:d':
      return sign('begChr', '(') + parts('e').join(sign('sepChr', '|')) + sign('endChr', ')');
    case 'm:rad':
      return part('deg') ? `${grouped(part('e'))}^(1/${part('deg')})` : `√${grouped(part('e'))}`;
    case 'm:acc':
      return part('e') + sign('chr', '\u0302');
    case 'm:bar':
      return `${part('e')}\u0305`;
    case 'm:func':
      return `${part('fName')} ${part('e')}`;
    case 'm:mr':
      return `[${parts('e').join(', ')}]`;
    case 'm:eqArr':
      return parts('e').join('; ');
    default:
      return children.map(linear).join('');
  }
}

function asTextRun(equation: string): string {
  const text = parseDocument(equation, { xmlMode: true }).children.filter(isTag).map(linear).join('');
  const size = /<a:rPr[^>]*( sz="\d+")/.exec(equation)?.[1] ?? '';
  const escaped = text
    .replace(/[\u{1d400}-\u{1d7ff}]/gu, (letter) => letter.normalize('NFKC'))
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;');
  return `<a:r><a:rPr${size} i="1"/><a:t>${escaped}</a:t></a:r>`;
}

const ALTERNATIVES =
  /<mc:AlternateContent\b[^>]*>\s*<mc:Choice\b[^>]*>([^]*?)<\/mc:Choice>([^]*?)<\/mc:AlternateContent>/g;
const EQUATION = /<a14:m\b[^]*?<\/a14:m>/g;

const holdsEquation = (xml: string): boolean => xml.includes('<a14:m');

/** Writes the equations in a slide's tables as text. officeparser and LibreOffice both leave those cells blank. */
export const spellOutTableEquations = (slide: string): string =>
  slide.replace(ALTERNATIVES, (whole, choice: string) =>
    holdsEquation(choice) && choice.includes('<a:tbl>') ? choice.replace(EQUATION, asTextRun) : whole,
  );

/** LibreOffice drops an equation that shares a box with text, so it is given PowerPoint's own picture of the box. */
export const withEquationPictures = (slide: string): string =>
  spellOutTableEquations(slide)
    .replace(ALTERNATIVES, (whole, choice: string, rest: string) => {
      if (!holdsEquation(choice)) return whole;
      return rest.includes('<a:blip') ? rest.replace(/<\/?mc:Fallback\b[^>]*>/g, '') : choice;
    })
    .replace(EQUATION, asTextRun);
