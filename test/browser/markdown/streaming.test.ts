import { expect } from 'chai';
import fc from 'fast-check';
import { atEveryPrefix, chunkSizes, cut, draw, markup, open, texts, typed } from './drawing.js';

const PROSE = 'Rooms face the **quiet yard** and have `fast` Wi-Fi, see [the plan](/plan_(1)). ';
const REPLY = [
  '## Your stay',
  PROSE.repeat(12).trim(),
  '3. Arrive ~~early~~ late\n4. Ask for ***the key***\n   - at the desk\n   - by phone 😀\n\n5. Rest',
  '- [x] Paid &amp; confirmed\n- [ ] Packed',
  '| Room | Price |\n|---|--:|\n| Loft | 90 |\n| Attic | 70 |\n| Cellar | 50 |',
  '```js\nconst nights = 3;\n\nbook(nights);\n```',
  '> Breakfast is\n> included',
  '---',
  'Goodbye',
].join('\n\n');

const FRAGMENTS = [
  ...['\n', '\n', '\n\n', ' ', '  ', '    ', '\t', 'word', 'two words ', '中文。', '😀', '&amp;'],
  ...['*', '**', '_', '~~', '`', '\\', '[', ']', '](/a)', '![', '<b>', 'https://a.test ', '|'],
  ...['\n- ', '\n  - ', '\n1. ', '\n2) ', '\n> ', '\n# ', '\n---', '\n===', '\n- [x] '],
  ...['\n```', '\n```js\n', '\n~~~\n', '\n| a | b |\n|-|-|\n', '\n| 1 | 2 |'],
];
const jumbles = (fragments: string[]) =>
  fc
    .array(fc.constantFrom(...fragments), { maxLength: 30, size: 'max' })
    .map((parts) => parts.join(''));

describe('any chunking', () => {
  it('of a reply ends in the same DOM as one pass, and finish() has nothing to mend', () => {
    const whole = draw(REPLY);
    const property = fc.property(chunkSizes, (sizes) => {
      const { container, stream } = typed(cut(REPLY, sizes));
      expect(markup(container)).to.equal(markup(whole));
      stream.finish();
      expect(container.isEqualNode(whole)).to.be.true;
    });
    fc.assert(property, { seed: 2, numRuns: 15 });
  });

  it('of jumbled syntax ends in the same DOM as one pass', () => {
    const text = jumbles([...FRAGMENTS, PROSE.repeat(5), '\n\n[word]: /b\n']);
    const property = fc.property(text, chunkSizes, (text, sizes) => {
      expect(markup(draw(cut(text, sizes)))).to.equal(markup(draw(text)));
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });

  it('of jumbled syntax leaves finished blocks right while the stream goes on', () => {
    const property = fc.property(jumbles(FRAGMENTS), chunkSizes, (start, sizes) => {
      const text = `${start}\n\nMore\n\n`;
      expect(markup(typed(cut(text, sizes)).container)).to.equal(markup(draw(text)));
    });
    fc.assert(property, { seed: 4, numRuns: 400 });
  });
});

describe('half-typed syntax', () => {
  it('shows no marker, and takes back no word', () => {
    let words = '';
    atEveryPrefix(REPLY, (container, prefix) => {
      const shown = container.textContent;
      expect(shown, prefix.slice(-30)).not.to.match(/[*`~|#>]|\/plan|&a|\p{Surrogate}/u);
      const now = shown.replace(/\P{L}/gu, '');
      expect(now.startsWith(words), prefix.slice(-30)).to.be.true;
      words = now;
    });
  });

  it('is drawn as what it is about to be', () => {
    const shown = (text: string) => markup(typed([text]).container);
    expect(shown('a **bo')).to.equal('<p>a <strong>bo</strong></p>');
    expect(shown('a `co')).to.equal('<p>a <code>co</code></p>');
    expect(shown('a [link](https://a.te')).to.equal('<p>a <a>link</a></p>');
    expect(shown('> - **bo')).to.include('<li><strong>bo</strong></li>');
    expect(shown('| a | b |\n|-|-|\n| **bo')).to.include('<td><strong>bo</strong></td>');
    expect(shown('a\n-')).to.equal('<p>a</p>');
  });

  it('is shown as written when the stream ends there', () => {
    for (const text of ['a **bo', 'a `co', 'a [link](/pa', '| a | b |', '42']) {
      expect(markup(draw(text.split('')))).to.equal(`<p>${text}</p>`);
    }
  });

  it('is not looked for in a block that has ended', () => {
    expect(texts(typed('Type `\n\n`\n\n```\ncode'.split('')).container, 'p')).to.deep.equal([
      'Type `',
      '`',
    ]);
  });

  it('does not end a list for good by looking like a fence', () => {
    const { container } = typed('- Run \n```ls``` now'.split(''));
    expect(markup(container)).to.equal('<ul><li>Run<br><code>ls</code> now</li></ul>');
  });

  it('never spills into a finished block', () => {
    const text = `Done\n\n[a]: /${'b'.repeat(3000)}\n\nMore`;
    expect(texts(typed(cut(text, [10])).container, 'p')[0]).to.equal('Done');
  });
});

describe('a selection', () => {
  afterEach(() => document.querySelector('body > div')?.remove());

  function select(container: Element, word: string) {
    const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().textContent.includes(word));
    const start = walker.currentNode.textContent.indexOf(word);
    getSelection().setBaseAndExtent(
      walker.currentNode,
      start,
      walker.currentNode,
      start + word.length,
    );
  }

  const WORDS = [
    'Your',
    'Rooms',
    'quiet',
    'the plan',
    'Arrive',
    'desk',
    'Paid',
    'Loft',
    'const',
    'Breakfast',
  ];
  for (const word of WORDS) {
    it(`of "${word}" survives later chunks and finish()`, () => {
      const end = REPLY.indexOf(word) + word.length + 2;
      const { container, stream } = typed(cut(REPLY.slice(0, end), [3]));
      document.body.append(container);
      select(container, word);
      for (const chunk of cut(REPLY.slice(end), [1, 5])) stream.append(chunk);
      expect(String(getSelection())).to.equal(word);
      stream.finish();
      expect(String(getSelection())).to.equal(word);
    });
  }

  it('survives a link that is defined at the end', () => {
    const { container, stream } = typed(['See [this] **today** please.\n\nMore\n\n']);
    document.body.append(container);
    select(container, 'today');
    stream.append('[this]: /here');
    stream.finish();
    expect(texts(container, 'a')).to.deep.equal(['this']);
    expect(String(getSelection())).to.equal('today');
  });
});

describe('onCodeBlock', () => {
  const CODE = '```js title\na\nb\n```\n\nText\n\n- item\n  ```\n  c\n  ```\n\n~~~py\nd';

  it('is called once for each block, when it is complete', () => {
    const calls = [];
    const onCodeBlock = (pre, language) => calls.push([pre.textContent, language]);
    const { stream } = typed(CODE.split(''), { onCodeBlock });
    expect(calls).to.deep.equal([
      ['a\nb', 'js'],
      ['c', ''],
    ]);
    stream.finish();
    stream.finish();
    expect(calls.slice(2)).to.deep.equal([['d', 'py']]);
  });

  it('may rewrite the block for good', () => {
    const onCodeBlock = (pre) => pre.firstChild.replaceChildren('highlighted');
    const container = draw(CODE.split(''), { onCodeBlock });
    expect(texts(container, 'pre')).to.deep.equal(Array(3).fill('highlighted'));
  });
});

describe('a stream', () => {
  it('leaves alone what its container already holds', () => {
    const { container, stream } = open();
    container.append('Before');
    stream.append('After');
    stream.finish();
    expect(markup(container)).to.equal('Before<p>After</p>');
  });

  it('can go on after finish()', () => {
    const { container, stream } = open();
    for (const chunk of cut(REPLY, [200, 7, 7])) {
      stream.append(chunk);
      if (chunk.length === 200) stream.finish();
    }
    expect(markup(container)).to.equal(markup(draw(REPLY)));
  });
});
