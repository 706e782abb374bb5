import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { PanelHarness, press, type, until } from './harness.js';
import { RUNNING } from './snapshots.js';

async function composing(snapshot = {}) {
  const view = await PanelHarness.mount(snapshot);
  await view.click(view.part('input'));
  return view;
}

describe('the composer', () => {
  it('sends on Enter, with the line breaks made by Shift+Enter', async () => {
    const view = await composing();
    const oneLine = view.part('input').offsetHeight;
    await type('one');
    await press('Shift+Enter');
    await type('two ');
    expect(view.part('input').offsetHeight).to.be.above(oneLine);
    await press('Enter');
    expect(view.requests).to.eql([['send', 'one\ntwo']]);
    expect(view.part('input').value).to.equal('');
  });

  it('sends nothing that is blank', async () => {
    const view = await composing();
    await type('  ');
    await press('Enter');
    await view.click(view.part('send'));
    expect(view.requests).to.eql([]);
  });

  it('keeps the focus through Send, a turn and Stop', async () => {
    const view = await composing({ draft: 'hi' });
    await view.click(view.part('send'));
    await view.show({ turn: RUNNING });
    await view.click(view.part('stop'));
    expect(view.requests).to.eql([['send', 'hi'], ['stop']]);
    expect(view.focused === view.part('input')).to.be.true;
    await view.show({ turn: { id: 'turn', status: 'stopped' } });
    expect(view.all('[part=stop]')).to.have.length(0);
  });

  for (const [browser, marks] of Object.entries({
    Chromium: { isComposing: true },
    Safari: { keyCode: 229 },
  })) {
    it(`leaves Enter and Escape to the input method, as ${browser} marks them`, async () => {
      const view = await composing({ draft: 'にほん' });
      for (const key of ['Enter', 'Escape']) {
        view
          .part('input')
          .dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, ...marks }));
      }
      expect(view.requests).to.eql([]);
    });
  }

  it('does not send for an Enter that is still held from elsewhere', async () => {
    const view = await PanelHarness.mount({ draft: 'half a thought' });
    view.part('log').focus();
    await sendKeys({ down: 'Enter' });
    view.part('input').focus();
    await sendKeys({ down: 'Enter' });
    await sendKeys({ up: 'Enter' });
    expect(view.requests).to.eql([]);
  });

  it('refuses a message over the limit, keeps it whole, and sends one at the limit', async () => {
    const view = await composing({ draft: 'word '.repeat(6400) + 'x' });
    await press('Enter');
    expect(view.requests).to.eql([]);
    expect(view.part('input').value).to.have.length(32_001);
    expect(view.part('error').innerText).to.match(/32.001.*32.000/);

    await view.show({ draft: 'word '.repeat(6399) + 'words' });
    expect(view.all('[part=error]')).to.have.length(0);
    await press('Enter');
    expect(view.requests[0][1]).to.have.length(32_000);
  });

  it('shows why a request failed, until the next one', async () => {
    const view = await composing({ draft: 'hi' });
    view.panel.requests.sendDraft = () =>
      Promise.reject(new Error('Too many messages are waiting.'));
    await press('Enter');
    await until(() => view.part('error'));
    expect(view.texts('[part=error]')).to.eql(['Too many messages are waiting.']);
    await type('a');
    expect(view.all('[part=error]')).to.have.length(0);
  });

  it("keeps its keys from the page's shortcuts", async () => {
    const heard = [];
    const listening = new AbortController();
    for (const name of ['keydown', 'keypress', 'keyup']) {
      document.addEventListener(name, () => heard.push(name), { signal: listening.signal });
    }
    const view = await composing();
    await type('/?s');
    listening.abort();
    expect(view.part('input').value).to.equal('/?s');
    expect(heard).to.eql([]);
  });
});
