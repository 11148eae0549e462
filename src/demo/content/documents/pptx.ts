import { escapeHtml } from '../../markup.ts';
import { officePackage, RELATIONSHIPS, SCHEMAS, type Link, type Part } from './office-package.ts';
import type { Section } from './section.ts';

const NAMESPACES = `xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:r="${RELATIONSHIPS}"`;
const MASTER = 'ppt/slideMasters/slideMaster1.xml';
const LAYOUT = 'ppt/slideLayouts/slideLayout1.xml';
const THEME = 'ppt/theme/theme1.xml';

const ACCENTS = ['accent1', 'accent2', 'accent3', 'accent4', 'accent5', 'accent6', 'hlink', 'folHlink'];
const COLOURS = [
  ['dk1', '1F2430'],
  ['lt1', 'FFFFFF'],
  ['dk2', '1D4E89'],
  ['lt2', 'EEF2F7'],
  ...ACCENTS.map((name) => [name, '1D4E89']),
];
const FILL = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>';
const FONT = '<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>';

/** PowerPoint wants a whole theme, with three of each style, even where nothing uses it. */
const THEME_XML = `<a:theme ${NAMESPACES} name="Lecture"><a:themeElements>
<a:clrScheme name="Lecture">${COLOURS.map(([name = '', rgb = '']) => `<a:${name}><a:srgbClr val="${rgb}"/></a:${name}>`).join('')}</a:clrScheme>
<a:fontScheme name="Lecture"><a:majorFont>${FONT}</a:majorFont><a:minorFont>${FONT}</a:minorFont></a:fontScheme>
<a:fmtScheme name="Lecture"><a:fillStyleLst>${FILL.repeat(3)}</a:fillStyleLst><a:lnStyleLst>${`<a:ln>${FILL}</a:ln>`.repeat(3)}</a:lnStyleLst>
<a:effectStyleLst>${'<a:effectStyle><a:effectLst/></a:effectStyle>'.repeat(3)}</a:effectStyleLst><a:bgFillStyleLst>${FILL.repeat(3)}</a:bgFillStyleLst></a:fmtScheme>
</a:themeElements></a:theme>`;

const PLACEHOLDERS = {
  title: { id: 2, attributes: 'type="title"', top: 400_000, height: 1_000_000 },
  body: { id: 3, attributes: 'type="body" idx="1"', top: 1_550_000, height: 4_800_000 },
};

function shape(kind: keyof typeof PLACEHOLDERS, text: string): string {
  const { id, attributes, top, height } = PLACEHOLDERS[kind];
  const paragraphs = text.split('\n').map((line) => `<a:p><a:r><a:t>${escapeHtml(line)}</a:t></a:r></a:p>`);
  return (
    `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${kind}"/><p:cNvSpPr/><p:nvPr><p:ph ${attributes}/></p:nvPr></p:nvSpPr>` +
    `<p:spPr><a:xfrm><a:off x="700000" y="${top}"/><a:ext cx="10800000" cy="${height}"/></a:xfrm></p:spPr>` +
    `<p:txBody><a:bodyPr/>${paragraphs.join('')}</p:txBody></p:sp>`
  );
}

function canvas(root: string, shapes: string, after = ''): string {
  const group = '<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>';
  return `<p:${root} ${NAMESPACES}><p:cSld><p:spTree>${group}${shapes}</p:spTree></p:cSld>${after}</p:${root}>`;
}

const BLANK = shape('title', 'Title') + shape('body', 'Text');
const MASTER_STYLES = `<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" ${ACCENTS.map((name) => `${name}="${name}"`).join(' ')}/>
<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/></p:sldLayoutIdLst>
<p:txStyles><p:titleStyle><a:lvl1pPr algn="l"><a:defRPr sz="3400" b="1"><a:solidFill><a:schemeClr val="tx2"/></a:solidFill></a:defRPr></a:lvl1pPr></p:titleStyle>
<p:bodyStyle><a:lvl1pPr marL="342900" indent="-342900"><a:spcBef><a:spcPts val="1200"/></a:spcBef><a:buChar char="•"/><a:defRPr sz="2200"/></a:lvl1pPr></p:bodyStyle></p:txStyles>`;

const DESIGN: Part[] = [
  {
    path: MASTER,
    type: 'presentationml.slideMaster',
    xml: canvas('sldMaster', BLANK, MASTER_STYLES),
    links: [
      ['slideLayout', LAYOUT],
      ['theme', THEME],
    ],
  },
  {
    path: LAYOUT,
    type: 'presentationml.slideLayout',
    xml: canvas('sldLayout', BLANK),
    links: [['slideMaster', MASTER]],
  },
  { path: THEME, type: 'theme', xml: THEME_XML },
];

const slidePath = (index: number): string => `ppt/slides/slide${index + 1}.xml`;

function slideParts({ title, text, notes }: Section, index: number): Part[] {
  const layout: Link = ['slideLayout', LAYOUT];
  const slide = {
    path: slidePath(index),
    type: 'presentationml.slide',
    xml: canvas('sld', shape('title', title) + shape('body', text)),
  };
  if (!notes) return [{ ...slide, links: [layout] }];
  const path = `ppt/notesSlides/notesSlide${index + 1}.xml`;
  return [
    { ...slide, links: [layout, ['notesSlide', path]] },
    {
      path,
      type: 'presentationml.notesSlide',
      xml: canvas('notes', shape('body', notes)),
      links: [['slide', slide.path]],
    },
  ];
}

/** A PowerPoint deck with one slide for each section. */
export function pptx(slides: Section[]): Uint8Array {
  const ids = slides.map((_, index) => `<p:sldId id="${256 + index}" r:id="rId${index + 3}"/>`);
  return officePackage(
    {
      path: 'ppt/presentation.xml',
      type: 'presentationml.presentation.main',
      xml: `<p:presentation ${NAMESPACES}><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst><p:sldIdLst>${ids.join('')}</p:sldIdLst><p:sldSz cx="12192000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>`,
      links: [
        ['slideMaster', MASTER],
        ['theme', THEME],
        ...slides.map((_, index): Link => ['slide', slidePath(index)]),
      ],
    },
    [...DESIGN, ...slides.flatMap(slideParts)],
  );
}
