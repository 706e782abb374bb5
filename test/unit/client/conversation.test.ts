import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ModelFailure } from '../../../src/gateway/models/step.js';
import { MemoryStorage, Stage, type Tab } from '../../support/client-stage.js';

async function start(t) {
  const stage = await Stage.start(t);
  const tab = await stage.connected();
  return { stage, tab, client: tab.client };
}

const conversationOf = (tab: Tab) => tab.all('conversationLoaded').at(-1).conversation.id;

describe('messages', () => {
  it('must have text, and at most 32,000 characters', async (t) => {
    const { stage, tab, client } = await start(t);
    await assert.rejects(client.sendMessage(' \n'), TypeError);
    await assert.rejects(client.sendMessage('😀'.repeat(32_001)), /32001 characters/);
    await stage.chat(tab, '😀'.repeat(32_000));
    assert.equal(tab.texts.length, 2);
  });

  it('queue behind a turn, in order, up to 20', async (t) => {
    const { stage, tab, client } = await start(t);
    const texts = Array.from({ length: 21 }, (_, at) => `Message ${at}`);
    await Promise.all(texts.map((text) => client.sendMessage(text)));
    await assert.rejects(client.sendMessage('One too many'), /already waiting/);
    assert.equal((await tab.next('error')).context, 'sendMessage');
    for (const text of texts.slice(0, 3)) {
      const step = await stage.step();
      assert.equal(step.history[0].userText, text);
      step.reply();
    }
  });

  it('written before connecting, or left by the last page, are sent once and in order', async (t) => {
    const { stage, tab, client } = await start(t);
    await stage.cut(tab);
    void client.sendMessage('Offline');
    const next = stage.reload(tab);
    await Promise.all([next.client.sendMessage('Early'), next.client.connect()]);
    assert.deepEqual(next.texts, ['Offline', 'Early']);
  });

  for (const fault of ['deaf', 'mute']) {
    it(`start one turn when sent on a ${fault} line and again after it`, async (t) => {
      const { stage, tab, client } = await start(t);
      tab.line[fault] = true;
      const sending = client.sendMessage('Once');
      await stage.pass(10_000);
      assert.equal(tab.line.sent('message').length, 2);
      await stage.cut(tab);
      await Promise.all([sending, stage.reconnect(tab)]);
      assert.deepEqual([tab.texts, tab.all('completionStarted').length], [['Once'], 1]);
    });
  }

  it('that came while a tab was away show once each', async (t) => {
    const { stage, tab, client } = await start(t);
    const other = await stage.connected();
    await stage.chat(other, 'One', 'Uno');
    client.disconnect();
    await stage.chat(other, 'Two', 'Dos');
    await client.connect();
    assert.deepEqual(client.getMessages(), other.client.getMessages());
    assert.deepEqual(
      tab.all('messageAdded').map(({ index }) => index),
      [0, 1, 2, 3],
    );
  });
});

describe('a turn', () => {
  it("goes on after a reload mid-answer, and Stop still cancels the model's request", async (t) => {
    const { stage, tab, client } = await start(t);
    await client.sendMessage('Count.');
    const step = await stage.step();
    step.stream('One, ');
    await tab.next('completionStream');
    const next = stage.reload(tab);
    step.stream('two, ');
    await stage.pass(100);
    await next.client.connect();
    step.stream('three');
    await stage.pass(100);
    await next.client.interrupt();

    assert.equal(step.request.signal.aborted, true);
    const { content, state } = next.client.getMessages()[1];
    assert.deepEqual([content, state], ['One, two, three', 'cut']);
    const chunks = next.all('completionStream').map(({ chunk }) => chunk);
    assert.equal(chunks.join(''), content);
    assert.deepEqual(next.order(/Started|Finished/), ['completionStarted', 'completionFinished']);
  });

  it('that failed goes on from its last result at retry(), once', async (t) => {
    const { stage, tab, client } = await start(t);
    const look = t.mock.fn(() => 'seen');
    tab.offer('look', look);
    assert.equal(client.getTurn(), null);
    await stage.call(tab, 'look');
    (await stage.step()).fail(new ModelFailure('rate_limit', 'Busy.'));
    await tab.next('completionFinished');
    assert.deepEqual(client.getTurn().error, { code: 'rate_limit', message: 'Busy.' });

    await Promise.all([client.retry(), client.retry()]);
    const step = await stage.step();
    assert.equal(step.results[0].content, '"seen"');
    step.reply();
    await tab.next('completionFinished');
    assert.deepEqual([client.getTurn().status, look.mock.callCount()], ['completed', 1]);
    assert.equal(tab.all('completionStarted').length, 2);
  });

  it("is offered only its sender's functions, and fails their calls 30 s after it left", async (t) => {
    const { stage, tab, client } = await start(t);
    const other = await stage.connected();
    const elsewhere = t.mock.fn();
    other.offer('look', elsewhere);
    other.offer('zoom', elsewhere);
    tab.offer('look');
    await client.sendMessage('Go.');
    const step = await stage.step();
    assert.deepEqual(step.toolNames, ['look', 'ask_user']);
    client.disconnect();
    await other.client.connect();
    step.call('look');
    await stage.pass(30_000);
    assert.match((await other.next('functionCallEnd')).result.content, /page closed/);
    assert.equal(elsewhere.mock.callCount(), 0);
  });

  it('stays with its client when a second one shares the page', async (t) => {
    const { stage, tab, client } = await start(t);
    await stage.connected({ tabStorage: tab.options.tabStorage });
    tab.offer('look', () => 'seen');
    await client.sendMessage('Go.');
    await stage.cut(tab);
    await stage.reconnect(tab);
    (await stage.step()).call('look');
    await stage.settle();
    assert.equal(tab.all('functionSuccess').length, 1);
  });
});

describe('questions', () => {
  const options = ['a', { value: 'b', label: 'Bee' }];
  const KINDS = {
    text: { good: 'Hello', bad: 5 },
    single: { good: 'b', bad: 'Bee', options },
    multiple: { good: ['a', 'b'], bad: 'a', options },
    confirm: { good: false, bad: 'no' },
    number: { good: 0, bad: '3' },
    date: { good: '2028-02-29', bad: '2027-02-29' },
  };
  const asking = (...kinds) => [
    'ask_user',
    {
      prompts: kinds.map((kind) => ({ question: `${kind}?`, kind, options: KINDS[kind].options })),
    },
  ];

  it('take only an answer of their kind', async (t) => {
    const { stage, tab, client } = await start(t);
    await stage.call(tab, asking(...Object.keys(KINDS)));
    for (const { id, kind } of client.getAskUserPrompts()) {
      await assert.rejects(client.answerAskUser(id, KINDS[kind].bad), new RegExp(`"${kind}"`));
      await client.answerAskUser(id, KINDS[kind].good);
    }
    assert.match((await stage.step()).results[0].content, /Hello.*2028-02-29/s);
    assert.deepEqual(
      tab.all('askUserRequired').map(({ prompts }) => prompts.length),
      [6, 5, 4, 3, 2, 1],
    );
  });

  it('are back after a reload, any tab may answer, and the first answer stands', async (t) => {
    const { stage, tab, client } = await start(t);
    await stage.call(tab, asking('text', 'date'));
    const prompts = client.getAskUserPrompts();
    const [next, other] = [stage.reload(tab), await stage.connected()];
    await next.client.connect();
    assert.deepEqual(next.all('askUserRequired'), [{ prompts }]);

    await other.client.answerAskUser(prompts[0].id, 'First');
    await next.client.answerAskUser(prompts[0].id, 'Second');
    await next.client.answerAskUser(prompts[1].id, null);
    const [{ content }] = (await stage.step()).results;
    assert.deepEqual([content.includes('First'), content.includes('Second')], [true, false]);
    await stage.settle();
    assert.deepEqual(other.client.getAskUserPrompts(), []);
  });

  it('are skipped by Stop', async (t) => {
    const { stage, tab, client } = await start(t);
    await stage.call(tab, asking('text'));
    await client.interrupt();
    assert.deepEqual(client.getAskUserPrompts(), []);
    assert.equal((await tab.next('functionCallEnd')).result.status, 'cancelled');
  });
});

describe('conversations', () => {
  it('start anew in every tab, with the context, and the old one stays', async (t) => {
    const { stage, tab, client } = await start(t);
    const other = await stage.connected();
    const old = conversationOf(tab);
    client.setContext({ view: 'list' });
    await client.sendMessage('Old');
    const cut = await stage.step();
    await client.clearConversation();
    const step = await stage.chat(tab, 'New');

    assert.equal(cut.request.signal.aborted, true);
    assert.deepEqual([step.history.length, step.request.context], [1, { view: 'list' }]);
    assert.deepEqual([...tab.texts, ...other.texts], ['New', 'Hi', 'New', 'Hi']);
    assert.equal(tab.all('completionFinished').length, 2);
    assert.deepEqual((await stage.connected({ conversationId: old })).texts, ['Old']);
  });

  it('can be named, and open only for their own visitor', async (t) => {
    const { stage, tab } = await start(t);
    await stage.chat(tab, 'Stored');
    await stage.chat(await stage.connected({ conversationId: 'order-17' }), 'Named');
    assert.equal((await stage.connected({ conversationId: ' order-17 ' })).texts[0], 'Named');
    for (const conversationId of ['', null]) {
      assert.equal((await stage.connected({ conversationId })).texts[0], 'Stored');
    }
    const stranger = stage.tab({ conversationId: 'order-17', storage: new MemoryStorage() });
    await assert.rejects(stranger.client.connect(), { kind: 'auth', hint: /conversationId/ });
  });

  it('are one for two clients that first connect at the same moment', async (t) => {
    const stage = await Stage.start(t);
    const [one, two] = await Promise.all([stage.connected(), stage.connected()]);
    await stage.chat(one);
    assert.deepEqual(two.texts, ['Hello', 'Hi']);
  });
});
