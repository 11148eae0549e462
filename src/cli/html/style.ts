/** Neighbours in this list are far apart on the colour wheel. */
export const HUES = [255, 45, 155, 320, 95, 205, 15, 290, 125, 350, 180, 70];

const BLOCK_HEIGHTS = [20, 30, 44, 62, 84];

const THEME = `
:root {
  color-scheme: light dark;
  --page: #f5f4f0; --card: #fff; --ink: #1c1f26; --soft: #5d6370; --line: #e6e4de; --well: #f7f6f3;
  --good: #17663a; --good-wash: #e3f3e8; --warn: #7d4e00; --warn-wash: #fdf0d3; --bad: #b3261e; --bad-wash: #fde7e4;
  --focus: #2459d6; --fill: 0.8; --text: 0.45; --wash: 0.96;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #111317; --card: #1a1d23; --ink: #e9eaee; --soft: #a0a6b3; --line: #2b2f38; --well: #20242b;
    --good: #7fd6a0; --good-wash: #18302260; --warn: #f0c674; --warn-wash: #3a2e12; --bad: #ff9d94; --bad-wash: #451e1c;
    --focus: #8fb2ff; --fill: 0.74; --text: 0.82; --wash: 0.29;
  }
}
${HUES.map((hue, index) => `.hue-${index} { --hue: ${hue}; --chroma: 0.12; }`).join('\n')}
.hue-none { --hue: 0; --chroma: 0; }
[class*="hue-"] {
  --course-fill: oklch(var(--fill) var(--chroma) var(--hue));
  --course-text: oklch(var(--text) var(--chroma) var(--hue));
  --course-wash: oklch(var(--wash) calc(var(--chroma) / 4) var(--hue));
}`;

const FRAME = `
* { box-sizing: border-box; margin: 0; padding: 0; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body {
  max-width: 76rem; margin: auto; padding: 2rem 1.5rem; background: var(--page); color: var(--ink);
  font: 0.9375rem/1.45 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
a { color: inherit; text-decoration: none; }
a:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--focus); outline-offset: 2px; }
ul { list-style: none; }
code { font: 0.9em ui-monospace, Menlo, Consolas, monospace; }
header { display: flex; flex-wrap: wrap; gap: 1rem; justify-content: space-between; align-items: end; margin-bottom: 1.25rem; }
h1 { margin-bottom: 0.4rem; font-size: 2rem; line-height: 1.15; letter-spacing: -0.02em; }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.1rem; color: var(--soft); font-size: 0.875rem; }
nav a { padding: 0.2rem 0; }
main, .columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; }
.columns { grid-template-columns: minmax(0, 7fr) minmax(0, 5fr); }
section { padding: 1.1rem 1.25rem; border: 1px solid var(--line); border-radius: 0.75rem; background: var(--card); }
.heading { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; align-items: baseline; margin-bottom: 0.75rem; }
h2 { font-size: 1.125rem; letter-spacing: -0.01em; }
section > h3, .brand { color: var(--soft); font-size: 0.72rem; font-weight: 700; letter-spacing: 0.07em; text-transform: uppercase; }
section > h3 { margin: 0.9rem 0 0.3rem; }
footer { margin-top: 1.25rem; text-align: center; }
.soft, footer, blockquote, .moved { color: var(--soft); font-size: 0.8125rem; font-weight: 400; }
.tag, .course { padding: 0.12rem 0.45rem; border-radius: 0.35rem; font-size: 0.75rem; font-weight: 600; }
.tag { background: var(--line); white-space: nowrap; }
.course { background: var(--course-wash); color: var(--course-text); }
.good { background: var(--good-wash); color: var(--good); }
.warn, .gaps { background: var(--warn-wash); color: var(--warn); }
.bad { background: var(--bad-wash); color: var(--bad); }
.gaps { display: grid; gap: 0.3rem; padding: 0.8rem 1.25rem; border-radius: 0.75rem; font-size: 0.875rem; }`;

const CHART = `
.weeks { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 1.1rem; }
.week { display: grid; grid-template-rows: 1fr auto; gap: 0.4rem; font-size: 0.8125rem; }
.week > p > * { display: block; }
.days { display: grid; grid-template-columns: repeat(7, minmax(0, 1fr)); gap: 3px; }
.day { display: grid; grid-template-rows: 1fr auto; gap: 0.25rem; }
.day p { padding: 0.1rem 0; border-radius: 0.35rem; color: var(--soft); font-size: 0.69rem; line-height: 1.25; text-align: center; }
.day b { display: block; font-size: 0.78rem; }
.today p { background: var(--ink); color: var(--card); }
.stack { display: flex; flex-direction: column-reverse; gap: 2px; min-height: 6.5rem; border-radius: 0.35rem; background: var(--well); }
.weekend .stack { background: repeating-linear-gradient(135deg, var(--well) 0 4px, transparent 4px 8px); }
.block {
  display: grid; place-items: center; border: 1.5px solid transparent; border-radius: 0.35rem; white-space: nowrap;
  background: var(--course-fill); color: #14161b; font-size: 0.66rem; font-weight: 700; line-height: 1;
}
.block.unconfirmed { border: 1.5px dashed var(--course-text); background: var(--course-wash); color: var(--course-text); }
${BLOCK_HEIGHTS.map((height, step) => `.step-${step} { height: ${height}px; }`).join('\n')}
.legend { display: flex; flex-wrap: wrap; gap: 0.35rem; margin-top: 0.8rem; }
.legend .course { border-left: 0.6rem solid var(--course-fill); }`;

const LISTS = `
.rows > li { padding: 0.5rem 0; border-top: 1px solid var(--line); scroll-margin-top: 30vh; }
.rows > li:target { background: var(--well); box-shadow: -0.6rem 0 var(--well), -0.8rem 0 var(--focus); }
.rows p + p { margin-top: 0.1rem; }
.dated > li { display: grid; grid-template-columns: 6rem minmax(0, 1fr); gap: 0.75rem; }
.when > * { display: block; }
.when time { font-size: 0.875rem; font-weight: 600; }
.when .repeated { color: var(--soft); font-weight: 400; }
.title { font-weight: 600; }
.moved { color: var(--bad); }
blockquote { margin-top: 0.3rem; padding-left: 0.6rem; border-left: 2px solid var(--line); }
.books { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr)); gap: 0.75rem; }
article { padding: 0.85rem 1rem; border: 1px solid var(--line); border-radius: 0.6rem; }
article h3 { font-size: 0.875rem; font-weight: 600; }
.total { margin-top: 0.4rem; font-size: 1.5rem; font-weight: 700; letter-spacing: -0.02em; }
.total .tag { letter-spacing: 0; vertical-align: middle; }
.no-total { margin: 0.5rem 0; }
.overall { margin-top: 0.75rem; }
.bar { display: block; width: 100%; height: 12px; margin-bottom: 0.4rem; }
.track { fill: var(--line); }
.fill { fill: var(--course-fill); }
.required { fill: var(--ink); }
dl div { display: flex; gap: 0.75rem; justify-content: space-between; padding: 0.1rem 0; font-size: 0.8125rem; }
dd { flex: none; max-width: 55%; font-weight: 600; text-align: right; }
.scroller { overflow-x: auto; }
table { width: 100%; border-spacing: 3px; font-size: 0.75rem; overflow-wrap: normal; }
th { text-align: left; }
tbody th { min-width: 7rem; overflow-wrap: anywhere; }
thead th { color: var(--soft); font-weight: 400; }
thead th + th, td { padding: 0.2rem; border-radius: 0.3rem; text-align: center; }
td.good { white-space: nowrap; }
.account { padding-top: 0.6rem; font-size: 0.8125rem; }`;

const SMALL_AND_PAPER = `
@media screen and (max-width: 56rem) {
  .columns { grid-template-columns: minmax(0, 1fr); }
  .weeks { grid-template-columns: repeat(2, minmax(0, 1fr)); }
}
@media screen and (max-width: 32rem) {
  body { padding: 1.25rem 0.6rem; }
  header { padding: 0 0.4rem; }
  section { padding: 0.9rem; }
  .weeks { grid-template-columns: minmax(0, 1fr); }
  .week > p { display: flex; flex-wrap: wrap; gap: 0 0.5rem; }
  .stack { min-height: 2.5rem; }
  .dated > li { display: block; }
  .when { display: flex; gap: 0.5rem; align-items: baseline; margin-bottom: 0.2rem; }
}
@media print {
  :root { --page: #fff; font-size: 12px; }
  body { max-width: none; padding: 0; }
  main { display: block; }
  nav { display: none; }
  section { margin-top: 1.25rem; padding: 0; border: 0; }
  .columns { gap: 2rem; }
  li, article, tr, .weeks, #attendance, #freshness { break-inside: avoid; }
  .heading, h3 { break-after: avoid; }
  .scroller { overflow: visible; }
}
@page { margin: 14mm; }
@media (forced-colors: active) { .block, .tag, .course { border: 1px solid; } }`;

export const STYLE = [THEME, FRAME, CHART, LISTS, SMALL_AND_PAPER, ''].join('\n');
