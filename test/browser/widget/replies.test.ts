import { expect } from 'chai';
import { languagesFor } from '../../../src/widget/features/highlight/languages.js';
import { PanelHarness, press, type, until } from './harness.js';
import { call, reply, RUNNING, said, settings } from './snapshots.js';

const DONE = { id: 'turn', status: 'completed' };
const fenced = (language, code) => `~~~${language}\n${code}\n~~~`;
const answered = (content, changes = {}) => ({
  messages: [said('u', 'Hi'), reply('a', content, changes)],
  turn: DONE,
});

/** What a real paste puts into the composer. */
async function pasted(view) {
  view.part('input').focus();
  await press('ControlOrMeta+v');
  const { draft } = view.panel.snapshot;
  await view.show({ draft: '' });
  return draft;
}

describe("a reply's buttons", () => {
  it('come once the turn is over, with Answer again on the last reply alone', async () => {
    const older = [said('u0', 'Hi'), reply('a0', 'Old')].map((one) => ({ ...one, turnId: 'old' }));
    const messages = [...older, ...answered('New').messages];
    const view = await PanelHarness.mount({ messages, turn: RUNNING });
    const counts = () => view.all('[part=reply-tools]').map((row) => row.children.length);
    expect(counts()).to.eql([3]);
    await view.show({ turn: DONE });
    expect(counts()).to.eql([3, 4]);
    await view.click(view.part('retry'));
    expect(view.requests).to.eql([['retry']]);
  });

  it('copy all its steps as Markdown without a replaced one, or one block of code', async () => {
    const last = `Use **this**:\n\n${fenced('', 'a < b\n  c')}`;
    const messages = [
      said('u', 'Hi'),
      reply('a', '_Looking._', { calls: [call('success')] }),
      reply('b', 'Discarded', { replaced: true }),
      reply('c', last, { turnId: 'retry' }),
    ];
    const view = await PanelHarness.mount({ messages });
    expect(view.part('log').innerText).to.not.contain('Discarded');
    await view.click(view.button('Copy reply'));
    await until(() => view.announced.includes('Copied'));
    expect(await pasted(view)).to.equal(`_Looking._\n\n${last}`);

    // As on a plain HTTP page.
    Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true });
    await view.click(view.button('Copy code'));
    delete (navigator as any).clipboard;
    expect(view.focused.ariaLabel).to.equal('Copy code');
    expect(await pasted(view)).to.equal('a < b\n  c');
  });

  it('store a rating at once, and keep its comment through a failure', async () => {
    const view = await PanelHarness.mount(answered('Hello'));
    await view.click(view.button('Bad reply'));
    await until(() => view.focused?.matches('[part=feedback] textarea'));
    expect(view.requests.splice(0)).to.eql([['rate', 'turn', { value: 'down' }]]);

    const { rate } = view.panel.requests;
    view.panel.requests.rate = () => Promise.reject(new Error('Refused'));
    await type('Wrong ');
    await press('Enter');
    await until(() => view.part('error'));
    expect(view.all('[part=feedback] textarea')[0].value).to.equal('Wrong ');
    view.panel.requests.rate = rate;
    await view.click(view.button('Try again'));
    await until(() => !view.part('feedback'));
    expect(view.requests).to.eql([['rate', 'turn', { value: 'down', comment: 'Wrong' }]]);
  });

  it('withdraw a rating at a second press, and Escape closes only the form', async () => {
    const view = await PanelHarness.mount(answered('Hello', { rating: { value: 'up' } }));
    await view.click(view.button('Good reply'));
    await until(() => view.requests.length > 0);
    await view.click(view.button('Bad reply'));
    await until(() => view.focused?.matches('textarea'));
    await press('Escape');
    await until(() => view.focused?.ariaLabel === 'Bad reply');
    expect(view.requests).to.eql([
      ['rate', 'turn', null],
      ['rate', 'turn', { value: 'down' }],
    ]);
  });
});

describe('highlighting', () => {
  const coloured = (view) => view.all('pre').map((pre) => !!pre.querySelector('code span'));

  it('knows languages by their common spellings', () => {
    const names = ['JS', 'c++', 'yml', 'ts:app.ts', 'html', 'constructor', 'text'].map(
      (fence) => languagesFor(fence)[0]?.name ?? '',
    );
    expect(names).to.eql(['javascript', 'cpp', 'yaml', 'typescript', 'xml', '', '']);
  });

  it('colours finished blocks of a bounded size, and keeps their text', async () => {
    const blocks = [fenced('js', 'let a;'.repeat(200)), fenced('js', 'let b = "<i>";')];
    const content = `${blocks.join('\n\n')}\n\n~~~js\nlet c;\nlet`;
    const view = await PanelHarness.mount(answered(content, { state: 'streaming' }));
    await until(() => coloured(view)[1]);
    expect(coloured(view)).to.eql([false, true, false]);
    expect(view.all('code')[1].textContent).to.equal('let b = "<i>";');
  });

  it('waits for a selection to end', async () => {
    const view = await PanelHarness.mount(answered('~~~js\nlet a;\nlet', { state: 'streaming' }));
    const text = view.all('code')[0].firstChild;
    getSelection().setBaseAndExtent(text, 0, text, 5);
    await view.show(answered(fenced('js', 'let a;\nlet b;')));
    await view.settle();
    await view.settle();
    expect(String(getSelection())).to.equal('let a');
    getSelection().removeAllRanges();
    await until(() => coloured(view)[0]);
  });

  it('has a contrast of 4.5 in both themes', async () => {
    const code = '// note\nclass A { b = { c: "d", e: 1 } }';
    const view = await PanelHarness.mount(answered(fenced('js', code)));
    await until(() => coloured(view)[0]);
    const context = document.createElement('canvas').getContext('2d');
    function luminance(colour) {
      context.fillStyle = colour;
      context.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...context.getImageData(0, 0, 1, 1).data].map((byte) =>
        byte < 11 ? byte / 3294 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    }
    for (const theme of ['light', 'dark']) {
      view.panel.parentElement.className = `frame ${theme}`;
      const ground = luminance(getComputedStyle(view.all('pre')[0]).backgroundColor);
      const colours = new Set(view.all('code span').map((span) => getComputedStyle(span).color));
      expect(colours.size).to.equal(6);
      for (const ink of [...colours].map(luminance)) {
        expect(Math.max(ink / ground, ground / ink)).to.be.at.least(4.5);
      }
    }
  });
});

describe('an image in a reply', () => {
  it('is drawn only from an origin that the settings name', async () => {
    const content = `![ours](${location.origin}/a.png) ![theirs](https://other.test/b.png)`;
    const allowed = settings({ imageOrigins: [location.origin] });
    const view = await PanelHarness.mount({ ...answered(content), ...allowed });
    expect(view.all('.reply img').map(({ alt }) => alt)).to.eql(['ours']);
    expect(view.texts('.reply a')).to.eql(['theirs']);
  });
});
