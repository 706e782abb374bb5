// What the simulation has found, each as its shortest story.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MemoryStorage, Stage } from '../../support/client-stage.js';
import { WireGateway } from '../../support/wire-gateway.js';
import { requestAdmission, WirePage } from '../../support/wire-page.js';
import { WireSocket } from '../../support/wire-socket.js';

test('a page keeps its tab although two pages before it vanished with open sockets', async (t) => {
  const gateway = await WireGateway.start(t, { fakeClock: true });
  const first = await gateway.page();
  const { tabId, visitorToken } = first.seat;
  first.answersProbes = false;

  const { body } = await requestAdmission(gateway.url, { visitorToken });
  const second = await WireSocket.open(gateway.url, body.socketToken);
  const params = { protocol: 1, tabId, pageId: 'second', after: 0 };
  void second.ask(['1', '1', first.topic, 'phx_join', params]);
  await first.push('probe');
  const third = WirePage.open(gateway.url, first.sameTab);
  await first.push('probe');

  await gateway.pass(2000);
  await Promise.race([third, second.frames.next((frame) => frame[3] === 'probe')]);
  await gateway.pass(2000);
  assert.equal((await third).joined.tabId, tabId);
});

test("a page back from the cache serves its tab's turn under the tab's newest id", async (t) => {
  const window = new EventTarget();
  Object.assign(globalThis, { addEventListener: window.addEventListener.bind(window) });
  t.after(() => delete globalThis.addEventListener);
  const stage = await Stage.start(t);
  const cached = await stage.connected();
  const { tabStorage } = cached.options;
  cached.offer('look');
  await stage.cut(cached);

  // A duplicate takes the id between two pages, so the tab's next page is given another.
  await stage.connected({ tabStorage: new MemoryStorage(tabStorage) });
  const later = await stage.connected({ tabStorage });
  later.offer('look');
  await later.client.sendMessage('Look.');
  later.client.disconnect();
  (await stage.step()).call('look');

  window.dispatchEvent(Object.assign(new Event('pageshow'), { persisted: true }));
  await stage.reconnect(cached);
  assert.equal(cached.all('functionSuccess').length, 1);
});

test('Deny in a page back from the cache keeps the result that a later page got', async (t) => {
  const stage = await Stage.start(t);
  const cached = await stage.connected();
  let decide;
  cached.offer('pay', () => 'paid', { sensitive: true });
  cached.client.setConfirmationHandler(() => new Promise((resolve) => (decide = resolve)));
  await stage.call(cached, 'pay');
  await stage.cut(cached);

  const later = stage.tab({ tabStorage: cached.options.tabStorage });
  const payAndLoseTheLine = () => {
    later.line.mute = true;
    return 'paid';
  };
  later.offer('pay', payAndLoseTheLine, { sensitive: true });
  later.client.setConfirmationHandler(() => 'allow');
  await later.client.connect();
  await later.next('functionResponseSent');
  later.client.disconnect();

  decide('deny');
  await stage.reconnect(cached);
  const [{ result }] = cached.client.getMessages().at(-1).calls;
  assert.deepEqual(result, { status: 'success', content: '"paid"' });
});

test('a late result is kept although its page goes in the same instant', async (t) => {
  const stage = await Stage.start(t);
  const tab = await stage.connected();
  let finish;
  tab.offer('look', () => new Promise((resolve) => (finish = resolve)));
  await stage.call(tab, 'look');
  await tab.client.interrupt();
  await stage.settle();

  // The clock stands still, so no timer of the old page ever runs.
  finish('seen');
  const next = stage.reload(tab);
  await next.client.connect();
  await stage.settle();
  const [{ result }] = next.client.getMessages().at(-1).calls;
  assert.deepEqual(result, { status: 'success', content: '"seen"' });
});
