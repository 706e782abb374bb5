import { expect } from 'chai';
import fc from 'fast-check';
import { comparable, examples, inOurShape } from './commonmark-examples.js';
import { chunkSizes, cut, draw, markup, typed } from './drawing.js';

function range(first: number, last: number) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

const RAW_HTML = [
  ...[21, 31, 201, 308, 309, 344, 475, 476, 477, 491, 494, 524, 536, 623, 642, 643],
  ...range(148, 191),
  ...range(613, 617),
  ...range(625, 631),
];

/** What we draw instead, for each other example that we depart from on purpose. */
const DIFFERENCES = {
  'only common named entities are decoded': {
    25: '<p>\u00a0 & © &AElig; &Dcaron;<br>&frac34; &HilbertSpace; &DifferentialD;<br>&ClockwiseContourIntegral; &ngE;</p>',
    32: '<p><a href="/f&ouml;&ouml;" title="f&ouml;&ouml;">foo</a></p>',
    33: '<p><a href="/f&ouml;&ouml;" title="f&ouml;&ouml;">foo</a></p>',
    34: '<pre data-language="f&ouml;&ouml;"><code>foo</code></pre>',
    503: '<p><a href="foo b&auml;">link</a></p>',
  },
  'a line ending written as an entity is no line break': { 39: '<p>foo\n\nbar</p>' },
  'one asterisk inside a word is an asterisk': {
    355: '<p>foo*bar*</p>',
    356: '<p>5*6*78</p>',
    429: '<p><strong>foo*bar*baz</strong></p>',
  },
  'a link without an address leads nowhere': {
    200: '<p><a>foo</a></p>',
    485: '<p><a>link</a></p>',
    486: '<p><a>link</a></p>',
    487: '<p><a></a></p>',
    567: '<p><a>foo</a></p>',
  },
  'only web, mail and phone addresses are links': {
    596: '<p>irc://foo.bar:2233/baz</p>',
    598: '<p>a+b+c:d</p>',
    599: '<p>made-up-scheme://foo,bar</p>',
    601: '<p>localhost:5001/foo</p>',
  },
  'bare addresses are links, as in GFM': {
    602: '<p>&lt;<a href="https://foo.bar/baz">https://foo.bar/baz</a> bim></p>',
    608: '<p>&lt; <a href="https://foo.bar">https://foo.bar</a> ></p>',
    611: '<p><a href="https://example.com">https://example.com</a></p>',
    612: '<p><a href="mailto:foo@bar.example.com">foo@bar.example.com</a></p>',
  },
};

const drawnExample = (number: number | string) => draw(examples[Number(number) - 1].markdown);

describe('the CommonMark examples', () => {
  it('are drawn as the specification says, but for the listed differences', () => {
    const listed = [...RAW_HTML, ...Object.values(DIFFERENCES).flatMap(Object.keys).map(Number)];
    const differing = examples.filter(
      ({ markdown, html }) =>
        markup(comparable(draw(markdown))) !== markup(comparable(inOurShape(html))),
    );
    expect(examples).to.have.length(652);
    expect(differing.map(({ number }) => number)).to.have.members(listed);
  });

  it('differ: raw HTML stays text', () => {
    for (const number of RAW_HTML) {
      const written = examples[number - 1].markdown.replaceAll('<', '&lt;');
      const tags = (text: string) => text.match(/&lt;[/!?\w-]+/g);
      expect(tags(markup(drawnExample(number))), `example ${number}`).to.deep.equal(tags(written));
    }
  });

  for (const [reason, drawings] of Object.entries(DIFFERENCES)) {
    it(`differ: ${reason}`, () => {
      for (const [number, drawing] of Object.entries(drawings)) {
        expect(markup(comparable(drawnExample(number))), `example ${number}`).to.equal(drawing);
      }
    });
  }

  it('end as in one pass under random chunking', () => {
    const chunkings = fc.sample(chunkSizes, { seed: 1, numRuns: examples.length * 2 });
    chunkings.forEach((sizes, index) => {
      const { number, markdown } = examples[index % examples.length];
      const streamed = markup(draw(cut(markdown, sizes)));
      expect(streamed, `example ${number} in chunks of ${sizes}`).to.equal(markup(draw(markdown)));
    });
  });

  it('are right before the end of the stream, unless they define a link', () => {
    for (const { number, markdown } of examples.filter(
      ({ markdown }) => !markdown.includes(']:'),
    )) {
      const text = `${markdown}\nMore\n\n`;
      const streamed = markup(typed(text.split('')).container);
      expect(streamed, `example ${number}`).to.equal(markup(draw(text)));
    }
  });
});
