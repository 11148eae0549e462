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

/** The innermost only, so that the tags of a match always pair up. */
const ALTERNATIVES =
  /<mc:AlternateContent\b[^>]*>\s*<mc:Choice\b[^>]*>((?:(?!<mc:AlternateContent)[^])*?)<\/mc:Choice>([^]*?)<\/mc:AlternateContent>/g;
const EQUATION = /<a14:m\b[^]*?<\/a14:m>/g;
const NAMESPACE = 'xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main"';

/** PowerPoint stores each shape that holds an equation twice. This keeps what `pick` makes of the two. */
function choose(slide: string, pick: (original: string, fallback: string) => string | undefined): string {
  if (!slide.includes('<a14:m')) return slide;
  return (
    slide
      .replace(ALTERNATIVES, (both, original: string, fallback: string) =>
        original.includes('<a14:m')
          ? (pick(original, fallback.replace(/<\/?mc:Fallback\b[^>]*>/g, '')) ?? both)
          : both,
      )
      // The wrappers that went may have declared this.
      .replace(/<p:sld\b(?![^>]*xmlns:a14=)/, `$& ${NAMESPACE}`)
  );
}

const isTable = (shape: string): boolean => shape.includes('<a:tbl>');
const spelledOut = (shape: string): string => shape.replace(EQUATION, asTextRun);

/** Writes the equations in a slide's tables as text, since officeparser leaves those cells blank. */
export const spellOutTableEquations = (slide: string): string =>
  choose(slide, (original) => (isTable(original) ? spelledOut(original) : undefined));

/** LibreOffice drops an equation that shares a box with text, so it is given PowerPoint's own picture of the box. */
export const withEquationPictures = (slide: string): string =>
  choose(slide, (original, fallback) =>
    fallback.includes('<a:blip') && !isTable(original) ? fallback : spelledOut(original),
  );
