import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Stage } from '../../support/client-stage.js';

async function start(t) {
  const stage = await Stage.start(t);
  const tab = await stage.connected();
  const offered = async () => (await stage.chat(tab)).toolNames.slice(0, -1);
  return { stage, tab, client: tab.client, offered };
}

/** A function that brings an otherwise empty list to this many bytes. */
function ofBytes(bytes: number) {
  const descriptor = { name: 'big', description: 'Is big.', title: '' };
  const title = 'x'.repeat(bytes - JSON.stringify([descriptor]).length);
  return { ...descriptor, title, handler: () => 1 };
}

describe('registering functions', () => {
  it('names a bad field', async (t) => {
    const { client } = await start(t);
    const good = { name: 'pay', description: 'Pays.', handler: () => 1 };
    const register = (change) => () => client.registerFunction({ ...good, ...change });
    assert.throws(register({ name: 'payNow' }), { name: 'TypeError', message: /"name".*payNow/ });
    assert.throws(register({ description: undefined }), /"description"/);
    assert.throws(register({ handler: undefined }), /"handler"/);
  });

  it('lets the latest take a name and its place, and the earlier handle remove nothing', async (t) => {
    const { stage, tab, offered } = await start(t);
    const unregisterFirst = tab.offer('look', () => 'first');
    tab.offer('pay');
    tab.offer('look', () => 'second');
    unregisterFirst();
    assert.deepEqual(await offered(), ['look', 'pay']);
    await stage.call(tab, 'look');
    assert.equal((await stage.step()).results[0].content, '"second"');
  });

  it('warns of the one that the gateway drops, and offers the rest', async (t) => {
    const warn = t.mock.method(console, 'warn', () => undefined);
    const { tab, offered } = await start(t);
    tab.offer('ask_user');
    tab.offer('look');
    assert.deepEqual(await offered(), ['look']);
    assert.match(warn.mock.calls[0].arguments[0], /"ask_user".*reserved/);
  });

  it('takes exactly 64 KB, and rolls one byte more back to what was accepted', async (t) => {
    const { stage, tab, client, offered } = await start(t);
    client.registerFunction(ofBytes(65_536));
    assert.deepEqual(await offered(), ['big']);
    client.registerFunction(ofBytes(65_537));
    await stage.pass(50);
    assert.match((await tab.next('stateError')).error.message, /functions would be 65537 bytes/);
    const [accepted, , restored] = tab.all('functionRegistered');
    assert.deepEqual(restored, accepted);
    assert.deepEqual(await offered(), ['big']);
    assert.equal(tab.all('stateError').length, 1);
  });

  it('rolls back when the gateway refuses one byte more', async (t) => {
    const { tab, client, offered } = await start(t);
    tab.line.tamper = (_, { functions }) => functions?.[0] && (functions[0].title += 'x');
    client.registerFunction(ofBytes(65_536));
    assert.deepEqual(await offered(), []);
    assert.match((await tab.next('stateError')).error.message, /65537 bytes/);
    assert.deepEqual(tab.all('functionUnregistered'), [{ name: 'big' }]);
  });

  it('does not offer what was unregistered along with a refused change', async (t) => {
    const { tab, client, offered } = await start(t);
    const unregister = tab.offer('look');
    await offered();
    unregister();
    client.registerFunction(ofBytes(70_000));
    assert.deepEqual(await offered(), []);
  });

  it('still offers the accepted ones when a refused change meets a new conversation', async (t) => {
    const { tab, client, offered } = await start(t);
    tab.offer('look');
    await offered();
    client.registerFunction(ofBytes(70_000));
    await client.clearConversation();
    assert.deepEqual(await offered(), ['look']);
  });
});

describe('results', () => {
  const loop: any = {};
  loop.self = loop;
  const text = (...texts) => ({ content: texts.map((text) => ({ type: 'text', text })) });
  const throwing = (thrown) => () => {
    throw thrown;
  };

  it('reach the model as JSON, as text, or as an error with its message', async (t) => {
    const cases = [
      [() => ({ total: 4 }), 'success', /^{"total":4}$/],
      [() => undefined, 'success', /^null$/],
      [() => text('one', 'two'), 'success', /^one\ntwo$/],
      [() => ({ ...text('Sold out.'), isError: true }), 'error', /^Sold out\.$/],
      [() => loop, 'success', /^It ran, but/],
      [
        () => ({ ids: new Set([1]), by: new Map([['a', 1]]) }),
        'success',
        /^{"ids":\[1],"by":{"a":1}}$/,
      ],
      [() => new Response(null, { status: 500 }), 'error', /status 500/],
      [() => new Error('Returned.'), 'error', /^Returned\.$/],
      [throwing(new Error('No seat.')), 'error', /^No seat\.$/],
      [throwing('A string.'), 'error', /^A string\.$/],
      [() => Promise.reject({ message: 'An object.' }), 'error', /^An object\.$/],
      [throwing(null), 'error', /without a message/],
    ] as const;
    const { stage, tab } = await start(t);
    tab.offer('act', ({ at }) => cases[at][0]());
    await stage.call(tab, ...cases.map((_, at) => ['act', { at }]));
    const { results } = await stage.step();
    for (const [at, [, status, content]] of cases.entries()) {
      assert.equal(results[at].status, status);
      assert.match(results[at].content, content);
    }
  });

  it('are cut at 64 KB, between characters, and say so', async (t) => {
    const exact = 'x'.repeat(65_536);
    const texts = [exact, `${exact}x`, `x${'😀'.repeat(20_000)}`, '\u0001'.repeat(65_536)];
    const { stage, tab } = await start(t);
    tab.offer('read', ({ at }) => text(texts[at]));
    await stage.call(tab, ...texts.map((_, at) => ['read', { at }]));
    const [whole, over, emoji, escaped] = (await stage.step()).results;
    assert.deepEqual(whole, { status: 'success', content: exact });
    assert.deepEqual(over, { status: 'success', content: exact, truncated: true });
    assert.equal(emoji.content, `x${'😀'.repeat(16_383)}`);
    assert.deepEqual([escaped.status, escaped.truncated], ['success', true]);
  });

  it('are errors, and no handler runs, for an unknown name or unfit arguments', async (t) => {
    const { stage, tab } = await start(t);
    const pay = t.mock.fn();
    tab.offer('pay', pay, { parameters: { type: 'object', required: ['amount'] } });
    await stage.call(tab, 'absent', 'pay');
    const step = await stage.step();
    assert.deepEqual(
      step.results.map(({ status }) => status),
      ['error', 'error'],
    );
    assert.equal(pay.mock.callCount(), 0);
    step.reply();
    await stage.settle();
    assert.equal((await stage.chat(tab, 'Next')).history[0].userText, 'Next');
  });

  it('are unknown after 60 s, and a late one is recorded and restarts nothing', async (t) => {
    const { stage, tab, client } = await start(t);
    const slow = t.mock.fn((..._) => new Promise((resolve) => setTimeout(resolve, 70_000, 'done')));
    tab.offer('slow', slow);
    await stage.call(tab, 'slow');
    const [, { signal, callId }] = slow.mock.calls[0].arguments;
    await stage.pass(59_999);
    assert.equal(signal.aborted, false);
    await stage.pass(1);
    assert.equal(signal.reason.name, 'TimeoutError');
    const step = await stage.step();
    assert.equal(step.results[0].status, 'unknown');
    step.reply();

    await stage.pass(10_001);
    const [{ id, result }] = client.getMessages()[1].calls;
    assert.deepEqual([id, result], [callId, { status: 'success', content: '"done"' }]);
    assert.deepEqual(tab.all('functionResponseSent'), [
      { id, name: 'slow', status: 'unknown', durationMs: 60_000 },
    ]);
    assert.equal(stage.gateway.model.steps.all.length, 2);
  });
});
