import { expect } from 'chai';
import { PanelHarness, until } from './harness.js';
import { call, confirmation, reply } from './snapshots.js';

const paragraph = (textContent) => Object.assign(document.createElement('p'), { textContent });

function withResult(content, resultView) {
  const calls = [call('success', { result: { status: 'success', content } })];
  const check = async (value) => ({ value });
  return {
    messages: [reply('a', '', { calls })],
    resultViews: new Map([['pay_invoice', { check, resultView }]]),
  };
}

describe("an action's own view", () => {
  it('covers neither the arguments nor the buttons, and ends with the dock', async () => {
    const cover = paragraph('Cover');
    cover.style.cssText = 'position: fixed; inset: -999px; z-index: 2147483647';
    const tall = document.createElement('div');
    tall.style.height = '3000px';
    tall.append(cover);
    let life;
    const draw = (signal) => ((life = signal), tall);
    const view = await PanelHarness.mount({ confirmation: confirmation({ view: draw }) });
    await until(() => view.part('confirmation-view'));
    expect(view.host.contains(tall) && tall.checkVisibility()).to.be.true;
    for (const ours of [view.part('allow'), view.part('deny'), view.all('dd bdi')[0]]) {
      const { x, y, width, height } = ours.getBoundingClientRect();
      const hit = view.panel.shadowRoot.elementFromPoint(x + width / 2, y + height / 2);
      expect(hit === ours).to.be.true;
    }
    await view.show({ confirmation: null });
    expect([life.aborted, view.host.children.length]).to.eql([true, 0]);
  });

  it('gives way to the plain one if it throws or is no node', async () => {
    const { warn } = console;
    const warnings = [];
    console.warn = (warning) => warnings.push(warning);
    const view = await PanelHarness.mount({
      ...withResult('1', () => '<b>markup</b>'),
      confirmation: confirmation({ view: () => JSON.parse('{') }),
    });
    await until(() => warnings.length === 2);
    console.warn = warn;
    expect(view.all('[part$=-view]')).to.have.length(0);
    expect(view.texts('[part=activity], dd')).to.eql(['Pay invoice Done', '5']);
  });

  it('of a result is drawn once, lasts through a move, and ends with the panel', async () => {
    const lives = [];
    const view = await PanelHarness.mount(
      withResult('{"total":7}', ({ total }, { signal }) => (lives.push(signal), paragraph(total))),
    );
    await until(() => view.part('result-view'));
    document.body.prepend(view.host);
    await view.show({ draft: 'typing' });
    expect([view.host.textContent, lives.length, lives[0].aborted]).to.eql(['7', 1, false]);
    view.host.remove();
    await until(() => lives[0].aborted);
  });
});
