import { expect } from 'chai';
import { PanelHarness } from './harness.js';
import { call, confirmation, reply, RUNNING, said } from './snapshots.js';

const streaming = (content) => ({ messages: [reply('a', content, { state: 'streaming' })] });
const paragraphs = (count) => 'A paragraph.\n\n'.repeat(count);

describe('the log', () => {
  it('offers starter prompts only once the conversation is known to be empty', async () => {
    const view = await PanelHarness.mount({ loaded: false }, { suggestions: ['Show my stays'] });
    expect(view.texts('[part=log]')).to.eql(['']);
    await view.show({ loaded: true });
    await view.click(view.part('suggestion'));
    expect(view.requests).to.eql([['send', 'Show my stays']]);
    await view.show({ messages: [said('u', 'Show my stays')] });
    expect(view.all('[part=suggestion]')).to.have.length(0);
  });

  it("draws Markdown in replies, and the visitor's words as typed", async () => {
    const source = '**bold** <b>tag</b>\nnext';
    const view = await PanelHarness.mount({ messages: [said('u', source), reply('a', source)] });
    expect(view.part('user-message').innerText).to.equal(source);
    expect(view.texts('[part~=message] :is(strong, b)')).to.eql(['bold']);
  });

  it('leaves finished messages alone while another streams', async () => {
    const earlier = [said('u', 'Hi'), reply('old', 'An *earlier* reply.')];
    const view = await PanelHarness.mount({ messages: earlier });
    const changes = [];
    const observer = new MutationObserver((records) => changes.push(...records));
    for (const message of view.all('[part~=message]')) {
      observer.observe(message, {
        subtree: true,
        childList: true,
        characterData: true,
        attributes: true,
      });
    }
    for (const text of ['One', 'One two']) {
      await view.show({ messages: [...earlier, ...streaming(text).messages] });
    }
    expect(view.texts('[part~=assistant-message]')).to.eql(['An earlier reply.', 'One two']);
    expect(changes).to.have.length(0);
  });

  it('keeps a selection through later text and the end of the stream', async () => {
    const view = await PanelHarness.mount(streaming('Keep this.\n\nMore'));
    getSelection().selectAllChildren(view.all('.reply p')[0]);
    await view.show(streaming('Keep this.\n\nMore and more'));
    await view.show({ messages: [reply('a', 'Keep this.\n\nMore and more.')] });
    expect(getSelection().toString().trim()).to.equal('Keep this.');
  });

  it('redraws a reply of which the gateway kept less', async () => {
    const view = await PanelHarness.mount(streaming('One two three'));
    await view.show({ messages: [reply('a', 'One two', { state: 'cut' })] });
    expect(view.texts('.reply')).to.eql(['One two']);
  });

  it('marks a reply that was cut short once, also when another turn follows', async () => {
    const messages = [reply('a', 'One two', { state: 'cut', turnId: 'first' })];
    const view = await PanelHarness.mount({ messages, turn: { id: 'first', status: 'stopped' } });
    expect(view.texts('.entries > p')).to.eql(['Stopped']);
    await view.show({ turn: RUNNING });
    expect(view.texts('.entries > p')).to.eql(['Stopped']);
  });

  it('names the state of each call', async () => {
    const states = {
      queued: 'Queued',
      waiting: 'Waiting for confirmation',
      running: 'Running…',
      success: 'Done',
      denied: 'Denied',
      error: 'Failed',
      cancelled: 'Cancelled',
      unknown: 'Outcome unknown This may have happened. Check before you try again.',
    };
    const calls = Object.keys(states).map((status) => call(status));
    const view = await PanelHarness.mount({ messages: [reply('a', '', { calls })] });
    const lines = Object.values(states).map((state) => `Pay invoice ${state}`);
    expect(view.texts('[part=activity]')).to.eql(lines);
  });

  it('marks a message that waits for the connection', async () => {
    const unsent = [{ id: 'u', content: 'Hello' }];
    const view = await PanelHarness.mount({ status: 'connecting', unsent });
    expect(view.texts('[part=log]')).to.eql(['You Hello Not sent yet']);
  });

  it('shows that it is thinking until text comes, and why it is held up', async () => {
    const view = await PanelHarness.mount({ turn: { ...RUNNING, error: { message: 'Busy.' } } });
    expect(view.texts('.thinking')).to.eql(['Busy.']);
    await view.show({ turn: RUNNING, ...streaming('Here') });
    expect(view.all('.thinking')).to.have.length(0);
  });

  it('offers Retry for a failed turn', async () => {
    const turn = { id: 'turn', status: 'failed', error: { message: 'The provider is busy.' } };
    const view = await PanelHarness.mount({ turn, messages: [said('u', 'Hi')] });
    expect(view.part('error').innerText).to.contain('The provider is busy.');
    await view.click(view.button('Retry'));
    expect(view.requests).to.eql([['retry']]);
  });
});

describe("the log's position", () => {
  let view;
  let log;
  const toEnd = () => log.scrollHeight - log.clientHeight - log.scrollTop;

  async function show(changes) {
    await view.show(changes);
    await view.settle();
  }

  async function scrollTo(top) {
    log.scrollTop = top;
    await view.settle();
  }

  beforeEach(async () => {
    view = await PanelHarness.mount();
    log = view.part('log');
    await show(streaming(paragraphs(40)));
  });

  it('stays at the end as text comes and when the dock opens', async () => {
    await show(streaming(paragraphs(60)));
    expect(log.scrollTop).to.be.above(0);
    expect(toEnd()).to.be.below(2);
    await show({ confirmation: confirmation() });
    expect(toEnd()).to.be.below(2);
  });

  it('stays where the visitor scrolled to, even a little, until they go back', async () => {
    const top = log.scrollTop - 10;
    await scrollTo(top);
    await show(streaming(paragraphs(60)));
    expect(log.scrollTop).to.equal(top);
    await view.click(view.button('Go to the latest message'));
    await show(streaming(paragraphs(80)));
    expect(toEnd()).to.be.below(2);
  });

  it('stays at the end when a focused control goes and text comes, both in one frame', async () => {
    await show({ turn: { id: 'turn', status: 'failed', error: { message: 'Busy.' } } });
    view.button('Retry').focus();
    for (const changes of [{ turn: RUNNING }, streaming(paragraphs(60))]) {
      view.panel.snapshot = { ...view.panel.snapshot, ...changes };
      await view.panel.updateComplete;
    }
    await view.settle();
    expect(toEnd()).to.be.below(2);
  });

  it('follows again once scrolled to the end', async () => {
    await scrollTo(0);
    await scrollTo(log.scrollHeight);
    await show(streaming(paragraphs(60)));
    expect(toEnd()).to.be.below(2);
  });

  it('goes to the end when the visitor sends', async () => {
    await scrollTo(0);
    await show({ unsent: [{ id: 'u', content: 'Hello' }] });
    expect(toEnd()).to.be.below(2);
  });

  it('survives a move in the DOM', async () => {
    await scrollTo(100);
    document.body.prepend(view.host);
    await view.settle();
    expect(log.scrollTop).to.equal(100);
  });
});
