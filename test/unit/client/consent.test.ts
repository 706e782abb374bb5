import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Stage, type Tab } from '../../support/client-stage.js';
import { Inbox } from '../../support/wire-socket.js';

/** Gives a tab a sensitive `pay`, and a visitor whom the test speaks for. */
function equip(tab: Tab, pay) {
  const asked = new Inbox();
  tab.offer('pay', pay, { sensitive: undefined });
  tab.client.setConfirmationHandler(
    (request) => new Promise((decide) => asked.add({ request, decide })),
  );
  return asked;
}

async function start(t, handler: (...given) => unknown = () => 'paid') {
  const stage = await Stage.start(t);
  const tab = await stage.connected();
  const pay = t.mock.fn(handler);
  return { stage, tab, client: tab.client, pay, asked: equip(tab, pay) };
}

const statuses = ({ client }: Tab) =>
  client.getMessages().flatMap(({ calls }) => calls.map(({ status }) => status));

describe('consent', () => {
  const refusers = {
    'there is no confirmation handler': null,
    'the handler says deny': () => 'deny',
    'the handler says anything but allow': () => true,
    'the handler throws': () => assert.fail('broken'),
  };
  for (const [when, refuser] of Object.entries(refusers)) {
    it(`is needed by default, and denied when ${when}`, async (t) => {
      const { stage, tab, client, pay } = await start(t);
      client.setConfirmationHandler(refuser as any);
      await stage.call(tab, 'pay');
      assert.equal((await stage.step()).results[0].status, 'denied');
      assert.equal(pay.mock.callCount(), 0);
      assert.deepEqual(tab.order(/^function(Call$|Conf|Succ|Err|Resp)/), [
        ...['functionCall', 'functionConfirmationRequired'],
        ...['functionConfirmationResolved', 'functionResponseSent'],
      ]);
      assert.equal((await tab.next('functionConfirmationResolved')).decision, 'deny');
      assert.equal(tab.all('error').length, when.endsWith('throws') ? 1 : 0);
    });
  }

  it('is asked for although the gateway believes that none is needed', async (t) => {
    const { stage, tab, pay, asked } = await start(t);
    tab.line.tamper = (_, { functions }) => functions && (functions[0].sensitive = false);
    await stage.call(tab, 'pay');
    assert.deepEqual([asked.all.length, pay.mock.callCount()], [1, 0]);
  });

  it('is given call by call, in order, and each call sees what the last one did', async (t) => {
    let balance = 10;
    const { stage, tab, asked } = await start(t, ({ amount }) => (balance -= amount));
    await stage.call(tab, ...[1, 2, 3].map((amount) => ['pay', { amount }]));
    assert.deepEqual(statuses(tab), ['waiting', 'queued', 'queued']);
    for (const decision of ['allow', 'deny', 'allow']) {
      const { request, decide } = await asked.next();
      request.arguments.amount = 1000;
      decide(decision);
    }
    const [first, second, third] = (await stage.step()).results;
    assert.deepEqual([first.content, second.status, third.content], ['9', 'denied', '6']);
  });

  const changes = {
    unregistered: (tab: Tab) => tab.client.unregisterFunction('pay'),
    'declared otherwise': (tab: Tab, pay) => tab.offer('pay', pay, { description: 'Refunds.' }),
  };
  for (const [change, make] of Object.entries(changes)) {
    it(`does not carry over to a function that was ${change} meanwhile`, async (t) => {
      const { stage, tab, pay, asked } = await start(t);
      await stage.call(tab, 'pay');
      make(tab, pay);
      (await asked.next()).decide('allow');
      assert.match((await stage.step()).results[0].content, /did not run/);
      assert.equal(pay.mock.callCount(), 0);
    });
  }

  it('runs the newest handler of the same declaration', async (t) => {
    const { stage, tab, asked } = await start(t);
    await stage.call(tab, 'pay');
    equip(tab, () => 'newest');
    (await asked.next()).decide('allow');
    assert.equal((await stage.step()).results[0].content, '"newest"');
  });

  it('is asked for again after a reload, unchanged, and then runs once', async (t) => {
    const { stage, tab, pay, asked } = await start(t);
    await stage.call(tab, ['pay', { amount: 5 }]);
    const next = stage.reload(tab);
    const askedAgain = equip(next, pay);
    await next.client.connect();
    const { request, decide } = await askedAgain.next();
    assert.deepEqual([request, pay.mock.callCount()], [asked.all[0].request, 0]);
    decide('allow');
    assert.equal((await stage.step()).results[0].status, 'success');
    assert.equal(pay.mock.callCount(), 1);
  });

  it('counts as denied after 15 minutes, and a later Allow runs nothing', async (t) => {
    const { stage, tab, pay, asked } = await start(t);
    await stage.call(tab, 'pay');
    await stage.pass(15 * 60_000);
    (await asked.next()).decide('allow');
    await stage.settle();
    assert.deepEqual([statuses(tab), pay.mock.callCount()], [['denied'], 0]);
  });
});

describe('each call runs once', () => {
  it('nine in a row, through a rejoin, a restart, a second tab and a history load', async (t) => {
    const { stage, tab, client, pay } = await start(t);
    const watcher = await stage.connected();
    const elsewhere = t.mock.fn();
    equip(watcher, elsewhere);
    client.setConfirmationHandler(() => 'allow');
    pay.mock.mockImplementationOnce(() => (tab.line.deaf = true), 2);
    pay.mock.mockImplementationOnce(() => (tab.line.mute = true), 5);
    await stage.call(tab, ...Array.from({ length: 9 }, (_, at) => ['pay', { at }]));
    await stage.cut(tab);
    await stage.reconnect(tab);
    await stage.gateway.crash();
    await Promise.all([stage.reconnect(tab), watcher.next('status', (is) => is === 'connected')]);
    (await stage.step()).reply();

    const next = stage.reload(tab);
    equip(next, elsewhere);
    await next.client.connect();
    await stage.settle();
    const ran = pay.mock.calls.map((call) => call.arguments[0].at);
    assert.deepEqual(ran, [0, 1, 2, 3, 4, 5, 6, 7, 8]);
    assert.equal(elsewhere.mock.callCount(), 0);
    assert.deepEqual(statuses(next), Array(9).fill('success'));
  });

  it("and the tab's next page delivers a result that this one could not", async (t) => {
    const { stage, tab, client, pay } = await start(t, () => {
      client.disconnect();
      return 'paid';
    });
    client.setConfirmationHandler(() => 'allow');
    await stage.call(tab, 'pay');
    const next = stage.reload(tab);
    next.offer('print_receipt');
    await next.client.connect();
    const step = await stage.step();
    assert.deepEqual(step.results, [{ status: 'success', content: '"paid"' }]);
    assert.deepEqual([step.toolNames[0], pay.mock.callCount()], ['print_receipt', 1]);
  });

  it('and is unknown if the page went while it ran', async (t) => {
    const { stage, tab, client, pay } = await start(t, () => new Promise(() => undefined));
    client.setConfirmationHandler(() => 'allow');
    await stage.call(tab, 'pay');
    const next = stage.reload(tab);
    equip(next, pay);
    await next.client.connect();
    assert.equal((await stage.step()).results[0].status, 'unknown');
    assert.equal(pay.mock.callCount(), 1);
  });
});

describe('Stop', () => {
  const assertEndedOnce = (stage: Stage, tab: Tab) => {
    assert.equal(tab.client.getTurn().status, 'stopped');
    assert.equal(tab.all('completionFinished').length, 1);
    assert.ok(stage.gateway.model.steps.all.length <= 1);
  };

  it('right after Send ends the turn that the message starts', async (t) => {
    const { stage, tab, client } = await start(t);
    await Promise.all([client.sendMessage('Go.'), client.interrupt()]);
    assertEndedOnce(stage, tab);
  });

  it('over a confirmation denies what is undecided, whatever is said later', async (t) => {
    const { stage, tab, client, pay, asked } = await start(t);
    await stage.call(tab, 'pay', 'pay');
    await client.interrupt();
    (await asked.next()).decide('allow');
    await stage.settle();
    assert.deepEqual([statuses(tab), pay.mock.callCount()], [['denied', 'denied'], 0]);
    assert.equal((await tab.next('functionResponseSent')).status, 'denied');
    assertEndedOnce(stage, tab);
  });

  it('between Allow and the handler keeps it from running', async (t) => {
    const { stage, tab, client, pay, asked } = await start(t);
    await stage.call(tab, 'pay');
    tab.line.tamper = (command) => command === 'claim' && queueMicrotask(() => client.interrupt());
    (await asked.next()).decide('allow');
    await stage.settle();
    assert.deepEqual([statuses(tab), pay.mock.callCount()], [['cancelled'], 0]);
    assertEndedOnce(stage, tab);
  });

  it('during a handler aborts it, and its late result restarts nothing', async (t) => {
    let finish;
    const { stage, tab, client, pay } = await start(t, () => new Promise((end) => (finish = end)));
    client.setConfirmationHandler(() => 'allow');
    await stage.call(tab, 'pay');
    await client.interrupt();
    await stage.settle();
    assert.equal(pay.mock.calls[0].arguments[1].signal.aborted, true);
    assert.deepEqual(statuses(tab), ['unknown']);
    finish('paid');
    await stage.pass(1);
    assert.deepEqual(statuses(tab), ['success']);
    assertEndedOnce(stage, tab);
  });

  it('at the gate keeps the real result', async (t) => {
    const { stage, tab, client } = await start(t, () => void client.acquireContextResolution());
    client.setConfirmationHandler(() => 'allow');
    await stage.call(tab, 'pay');
    await client.interrupt();
    await stage.settle();
    assert.deepEqual(statuses(tab), ['success']);
    assertEndedOnce(stage, tab);
  });

  it('while offline reaches the gateway with the connection', async (t) => {
    const { stage, tab, client } = await start(t);
    await stage.call(tab, 'pay');
    await stage.cut(tab);
    await Promise.all([client.interrupt(), stage.reconnect(tab)]);
    assertEndedOnce(stage, tab);
  });

  it('is also what a message over an open confirmation means', async (t) => {
    const { stage, tab, client, pay } = await start(t);
    await stage.call(tab, 'pay');
    await client.sendMessage('No, wait.');
    assert.equal((await stage.step()).history[0].userText, 'No, wait.');
    assert.deepEqual([statuses(tab), pay.mock.callCount()], [['denied'], 0]);
  });
});
