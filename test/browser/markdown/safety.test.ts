import { expect } from 'chai';
import { atEveryPrefix, cut, draw, markup, texts } from './drawing.js';

const OUR_ELEMENTS =
  'p, br, a, em, strong, code, pre, ul, li, div, table, thead, tbody, tr, th, td';
const OUR_ATTRIBUTES = ['href', 'title', 'target', 'rel', 'class', 'tabindex', 'data-language'];

function expectInert(container: Element, prefix: string) {
  for (const element of container.querySelectorAll('*')) {
    expect(element.matches(OUR_ELEMENTS), prefix).to.be.true;
    expect(OUR_ATTRIBUTES, prefix).to.include.members(element.getAttributeNames());
  }
  for (const link of container.querySelectorAll<HTMLAnchorElement>('a[href]')) {
    expect(link.protocol, prefix).to.match(/^https?:$/);
  }
}

describe('markup', () => {
  const MARKUP = [
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)>',
    '<svg onload=alert(1)><a href="javascript:alert(1)">x</a></svg>',
    '<iframe srcdoc="<b>x</b>"></iframe><style>p{display:none}</style>',
    '<!-- x --><form action=/x><input autofocus onfocus=alert(1)>',
  ];
  for (const html of MARKUP) {
    it(`stays text at every prefix: ${html}`, () => {
      const text = `${html}\n\n- **a ${html} b**\n\n| [${html}](/a) |\n|-|`;
      atEveryPrefix(text, expectInert);
      expect(texts(draw(text), 'p, li, th')).to.deep.equal([html, `a ${html} b`, html]);
    });
  }

  it('cannot get out of a title, a language or an entity', () => {
    const text = `[a](/a '" onclick="alert(1)') &lt;b&gt;\n\n\`\`\`"><script>\nx`;
    atEveryPrefix(text, expectInert);
    expect(draw(text).querySelector('a').title).to.equal('" onclick="alert(1)');
  });
});

describe('links', () => {
  const SCRIPT_ADDRESSES = [
    'javascript:alert(1)',
    'JaVaScRiPt:alert(1)',
    '&#106;avascript&#x3a;alert(1)',
    'java&#9;script:alert(1)',
    '&#1;&#32;javascript:alert(1)',
    'javascript\\:alert(1)',
    '< javascript:alert(1)>',
    'vbscript:msgbox(1)',
    'data:text/html,x',
    `blob:${location.origin}/x`,
    'file:///x',
  ];
  for (const address of SCRIPT_ADDRESSES) {
    it(`never lead to ${address.replace(location.origin, '')}`, () => {
      const text = `[r]: ${address}\n\n[a](${address}) ![b](${address}) [c][r]`;
      const options = { allowImage: () => true };
      atEveryPrefix(`${text} <${address}>`, expectInert, options);
      expect(markup(draw(text, options))).to.equal('<p>a b c</p>');
    });
  }

  it('open in a new tab, without opener or referrer, only when they leave the site', () => {
    const text = `[a](https://a.test) [b](//b.test) [c](/c) [d](${location.origin}/d) [e](tel:1)`;
    const links = [...draw(text).querySelectorAll('a')];
    expect(links.map((link) => `${link.target} ${link.rel}`.trim())).to.deep.equal([
      '_blank noopener noreferrer',
      '_blank noopener noreferrer',
      '',
      '',
      '',
    ]);
  });
});

describe('images', () => {
  // Any file that the test server has will show whether a request was made.
  const address = (name: string) => `${location.origin}/package.json?image=${name}`;

  function requestsUntil(last: string) {
    return new Promise((resolve) => {
      const observer = new PerformanceObserver(() => {
        const names = performance.getEntriesByType('resource').map(({ name }) => name);
        if (!names.includes(last)) return;
        observer.disconnect();
        resolve(names.filter((name) => name.includes('?image=')));
      });
      observer.observe({ type: 'resource' });
    });
  }

  it('are requested only when allowed, and only by their whole address', async () => {
    const requests = requestsUntil(address('allowed-last'));
    const allowImage = (url: URL) => url.search.includes('allowed');
    const text = (name: string) => `![a](${address(name)}) ![b][r]\n\n[r]: ${address(name)}`;
    const lookForImages = (container) => expect(container.querySelector('img')).to.be.null;
    atEveryPrefix(text('by-default'), lookForImages);
    atEveryPrefix(text('refused'), lookForImages, { allowImage });
    draw(`![a](${address('allowed-last')} "Title")`.split(''), { allowImage });
    expect(await requests).to.deep.equal([address('allowed-last')]);
  });

  it('are never offered to allowImage by half an address', () => {
    const asked = new Set();
    const allowImage = (url: URL) => !asked.add(url.pathname);
    const text = '![a](/a_(1).png) ![b](</b c.png> "T")\n\n![c][r]\n\n[r]: /long.png\n';
    draw(text.split(''), { allowImage });
    expect([...asked]).to.deep.equal(['/a_(1).png', '/b%20c.png', '/long.png']);
  });

  it('send no referrer when allowed, and are links when not', () => {
    const text = `![A *room*](${address('room')})`;
    expect(markup(draw(text, { allowImage: () => true }))).to.equal(
      `<p><img alt="A room" referrerpolicy="no-referrer" src="${address('room')}"></p>`,
    );
    expect(markup(draw(text))).to.equal(`<p><a href="${address('room')}">A room</a></p>`);
  });
});

describe('deep nesting', () => {
  const DEPTH = 5000;
  const NESTED = {
    quotes: `${'> '.repeat(DEPTH)}core`,
    lists: `${'- '.repeat(DEPTH)}core`,
    'quotes and lists': `${'> 1. '.repeat(DEPTH)}core`,
    'lazy lines in quotes': `${'>'.repeat(DEPTH)} a\nb\n> c\ncore`,
    'indented lists': `${Array.from({ length: 100 }, (_, level) => `${'  '.repeat(level)}- a`).join('\n')} core`,
    emphasis: `${'*a _b '.repeat(DEPTH)}core${' b_ a*'.repeat(DEPTH)}`,
    asterisks: `${'*'.repeat(DEPTH)}core${'*'.repeat(DEPTH)}`,
    images: `${'!['.repeat(DEPTH)}core${'](/a)'.repeat(DEPTH)}`,
  };
  for (const [name, text] of Object.entries(NESTED)) {
    it(`of ${name} is cut off, and keeps the text`, () => {
      const container = draw(cut(text, [4000]));
      expect(container.textContent).to.include('core');
      expect(container.querySelector(Array(60).fill('*').join(' > '))).to.be.null;
    });
  }
});
