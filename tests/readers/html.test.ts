import { describe, expect, it } from 'vitest';
import { htmlToMarkdown, linksIn } from '../../src/readers/html.ts';

const baseUrl = 'https://school.example/courses/1/pages/intro';
const convert = (html) => htmlToMarkdown(html, { baseUrl });

describe('htmlToMarkdown', () => {
  it.each([
    [
      'prose unescaped',
      '<p>1. a_b * [c] &lt; d&nbsp;e</p><p>\\(x_1^2\\)</p>',
      '1. a_b * [c] < d e\n\n\\(x_1^2\\)',
    ],
    [
      'emphasis and line breaks',
      '<h2><b>Due</b></h2>by<b> noon </b><s>Monday</s><br>Tuesday',
      '## Due\n\nby **noon** ~~Monday~~\nTuesday',
    ],
    ['a word whole when its bold is split', '<b>Dead</b><b>line</b>', '**Deadline**'],
    [
      'drawn MathJax once',
      '<span class="MathJax">x2</span><script type="math/tex">x^2</script>',
      '\\(x^2\\)',
    ],
    ['MathJax that has lost its source', '<span class="MathJax">x</span>', 'x'],
    ['powers', '10<sup>2</sup> on the 5<sup>th</sup>', '10^2 on the 5th'],
    ['nested lists', '<ol start=3><li>a<ul><li>b</ul><li>c</ol>', '3. a\n   - b\n4. c'],
    ['code', '<pre><code>if a:\n    b</code></pre>', '```\nif a:\n    b\n```'],
    ['relative links', '<a href="../files/2">Notes</a>', '[Notes](https://school.example/courses/1/files/2)'],
    ['iframes', '<iframe title="Talk" src="https://v.example/1"></iframe>', '[Talk](https://v.example/1)'],
    [
      'headerless tables',
      '<table><tr><td>a<td><p>b<p>c<tr><td>1<td>2</table>',
      '| a | b c |\n| --- | --- |\n| 1 | 2 |',
    ],
    [
      'merged cells under their headings',
      '<table><tr><th>Week<th>Due<tr><td rowspan=2>1<td>Quiz<tr><td>Essay</table>',
      '| Week | Due |\n| --- | --- |\n| 1 | Quiz |\n| 1 | Essay |',
    ],
    ['the text of layout tables', '<table><tr><td><h1>Hi</h1><p>there</table>', '# Hi\n\nthere'],
    ['equation images', '<img class="equation_image" src="/e" alt="LaTeX: a^2">', '\\(a^2\\)'],
    [
      'MathML once',
      '<math><semantics><mi>π</mi><annotation encoding="application/x-tex">\\pi</annotation></semantics></math>',
      '\\(\\pi\\)',
    ],
    ['bare MathML', '<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>', '\\(\\frac{1}{2}\\)'],
  ])('keeps %s', (_, html, markdown) => {
    expect(convert(html)).toBe(markdown);
  });

  it.each([
    ['scripts and styles', '<link href=a.css><style>p{}</style><script>x()</script>Hi', 'Hi'],
    ['automatic links', '<a class="autolink" href="/mod/1">Quiz 1</a>', 'Quiz 1'],
    ['script links', '<a href=" javascript:x()">Go</a>', 'Go'],
    ['inline image data', '<img alt="Plot" src="data:image/png;base64,AAAA">', '[Image: Plot]'],
    [
      'secret parameters',
      '<a href="/f?verifier=s&amp;wrap=1&X-Amz-Date=2">F</a>',
      '[F](https://school.example/f?wrap=1)',
    ],
    [
      'secrets inside a redirect',
      '<a href="/go?to=%2Ff%3Ftoken%3Ds">F</a>',
      '[F](https://school.example/go)',
    ],
    ['secrets pasted as text', 'See https://u:p@a.example/f?sesskey=s.', 'See https://a.example/f.'],
  ])('drops %s', (_, html, markdown) => {
    expect(convert(html)).toBe(markdown);
  });

  it('lets a source rewrite or drop links, and still removes secrets', () => {
    const rewriteUrl = (url) => (url.pathname === '/a' ? new URL('/c?token=s', url) : undefined);
    expect(htmlToMarkdown('<a href="/a">A</a> <a href="/b">B</a>', { baseUrl, rewriteUrl })).toBe(
      '[A](https://school.example/c) B',
    );
  });

  it('reads deep nesting, and refuses absurd nesting', () => {
    expect(convert(`${'<div>'.repeat(500)}deep`)).toBe('deep');
    expect(() => convert('<div>'.repeat(100_000))).toThrow(/levels deep/);
  });
});

it('lists each linked or embedded address once, with what a download needs', () => {
  const html =
    '<a href="/f?verifier=v"></a><a href="/f?verifier=v">F</a><img src="/i" alt="I"><a href="mailto:a@b.example">M</a>' +
    '<a href="#top">Top</a><video><source src="/v"></video>';
  expect(linksIn(html, baseUrl).map(({ url, text }) => [url.pathname + url.search, text])).toEqual([
    ['/f?verifier=v', 'F'],
    ['/i', 'I'],
    ['/v', ''],
  ]);
});
