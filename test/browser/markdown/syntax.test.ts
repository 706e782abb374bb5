import { expect } from 'chai';
import { atEveryPrefix, draw, markup, texts } from './drawing.js';

function expectDrawn(text: string, expected: string) {
  expect(markup(draw(text))).to.equal(expected);
  expect(markup(draw(text.split('')))).to.equal(expected);
}

function addresses(text: string) {
  return [...draw(text).querySelectorAll('a')].map((link) => link.getAttribute('href'));
}

describe('tables', () => {
  it('have aligned cells, in a box that the keyboard can scroll', () => {
    expectDrawn(
      '| Room | Price |\n|:-:|--:|\n| **Loft** | 90 |',
      '<div class="table-scroll" tabindex="0"><table>' +
        '<thead><tr><th data-align="center">Room</th><th data-align="right">Price</th></tr></thead>' +
        '<tbody><tr><td data-align="center"><strong>Loft</strong></td><td data-align="right">90</td></tr></tbody>' +
        '</table></div>',
    );
  });

  it('pad short rows, keep escaped pipes and need no outer ones', () => {
    const table = draw('a | b\n--|--\n`x\\|y` | 1\\|2\nonly');
    expect(texts(table, 'td')).to.deep.equal(['x|y', '1|2', 'only', '']);
  });

  it('may follow a line of text directly, and end at a blank line', () => {
    const drawn = draw('Rooms:\n| a |\n|---|\n| 1 |\n\nDone');
    expect(texts(drawn, 'p, th, td')).to.deep.equal(['Rooms:', 'a', '1', 'Done']);
  });

  it('are not made of prose with a pipe in it', () => {
    expectDrawn('| a | b |\nnext', '<p>| a | b |<br>next</p>');
  });
});

describe('task lists', () => {
  for (const [kind, gap] of Object.entries({ tight: '\n', loose: '\n\n' })) {
    it(`have named, read-only checkboxes when ${kind}`, () => {
      expectDrawn(
        `- [x] Pay *now*${gap}- [ ] Pack${gap}- Go`,
        '<ul><li><input aria-label="Pay now" checked="" disabled="" type="checkbox">Pay <em>now</em></li>' +
          '<li><input aria-label="Pack" disabled="" type="checkbox">Pack</li><li>Go</li></ul>',
      );
    });
  }
});

describe('strikethrough', () => {
  it('takes two tildes', () => {
    expectDrawn('~~90 *euros*~~ 70', '<p><del>90 <em>euros</em></del> 70</p>');
  });
});

describe('bare addresses', () => {
  it('become links without the punctuation around them', () => {
    const text = 'See https://a.test/x_(y)?q=1&copy;=2, (www.b.test) or help@c.test.';
    expect(addresses(text)).to.deep.equal([
      'https://a.test/x_(y)?q=1&copy;=2',
      'http://www.b.test',
      'mailto:help@c.test',
    ]);
    expect(draw(text).textContent).to.equal(text);
  });

  it('end at full-width punctuation', () => {
    const text = '请看https://a.test/帮助。或 www.b.test，然后**https://c.test**、以上';
    expect(addresses(text)).to.deep.equal([
      'https://a.test/帮助',
      'http://www.b.test',
      'https://c.test',
    ]);
  });

  it('make no link inside a link', () => {
    expect(addresses('[https://a.test。好](/b)')).to.deep.equal(['/b']);
  });
});

describe('text that only looks like syntax', () => {
  const PLAIN = [
    'Call get_booking_by_id with user_id and MAX_RETRY_COUNT.',
    'Edit __init__.py, __proto__ or __tests__/a_b.ts',
    'Use _id and _rev',
    '2 * 3 * 4 = 24, 2*3*4 = 24 and a*b + c*d',
    'Fields marked * are required. Terms apply*',
    'Match *.ts and *.js files',
    'It costs $5, or $10* with breakfast and $20* with dinner.',
    'From ~5 to ~10 minutes, 9~17 or 10~18 h',
    'Card **** **** **** 4242',
    'AT&T, R&D and a < b > c in List<String>',
    'C:\\Users\\me and #1 of 3.',
    'See [1], items[0], [constructor] and [__proto__].',
  ];
  for (const text of PLAIN) {
    it(`keeps its characters: ${text}`, () => {
      expectDrawn(text, `<p>${text.replaceAll('<', '&lt;')}</p>`);
      atEveryPrefix(text, (container, prefix) => {
        expect(texts(container, 'em, del, a'), prefix).to.be.empty;
      });
    });
  }
});

describe('emphasis in Chinese, Japanese and Korean', () => {
  const CASES = {
    '这是**重点**内容': '这是<strong>重点</strong>内容',
    '**注意：**请先付款': '<strong>注意：</strong>请先付款',
    '请点击**“确认”**按钮': '请点击<strong>“确认”</strong>按钮',
    '价格是**100%**的': '价格是<strong>100%</strong>的',
    'これは**「重要」**です': 'これは<strong>「重要」</strong>です',
    '**完了しました。**次へ': '<strong>完了しました。</strong>次へ',
    'これは*（任意）*と~~「旧」~~です': 'これは<em>（任意）</em>と<del>「旧」</del>です',
    '**一。**和**二。**都': '<strong>一。</strong>和<strong>二。</strong>都',
    '使用**`npm`**命令': '使用<strong><code>npm</code></strong>命令',
    '**예약(확정)**을': '<strong>예약(확정)</strong>을',
  };
  for (const [text, expected] of Object.entries(CASES)) {
    it(text, () => expectDrawn(text, `<p>${expected}</p>`));
  }
});

describe('line breaks', () => {
  it('survive in paragraphs, items, quotes and raw HTML', () => {
    expectDrawn(
      'a\nb  \nc\\\nd\n\n- e\n  f\n\n> g\n> h\n\n<i\nj>',
      '<p>a<br>b<br>c<br>d</p><ul><li>e<br>f</li></ul><blockquote><p>g<br>h</p></blockquote>' +
        '<p>&lt;i<br>j></p>',
    );
  });

  it('count once in any spelling, also when a chunk ends inside one', () => {
    expectDrawn('a\r\nb\rc\r\n\r\nd', '<p>a<br>b<br>c</p><p>d</p>');
  });

  it('stay characters in code', () => {
    const code = '\na\n\n\n  b\n';
    expect(texts(draw(`\`\`\`\n${code}\n\`\`\``.split('')), 'code')).to.deep.equal([code]);
  });
});
