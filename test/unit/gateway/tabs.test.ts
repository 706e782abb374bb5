import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WireGateway } from '../../support/wire-gateway.js';
import { action, WirePage } from '../../support/wire-page.js';

const add = (path, value) => [{ op: 'add', path, value }];

test('a duplicated tab gets a new id, and the calls stay with the original', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page, callIds } = await gateway.pageCalled([action('read')], 'read');
  const duplicate = await gateway.page(page.sameTab);

  assert.notEqual(duplicate.joined.tabId, page.seat.tabId);
  assert.deepEqual(duplicate.joined.functions, []);
  assert.deepEqual(await duplicate.command('claim', { callId: callIds[0] }), { granted: false });
  await page.claimNext();
});

test('a page that does not answer for 2 s loses its tab, and must join again', async (t) => {
  const gateway = await WireGateway.start(t, { fakeClock: true });
  const frozen = await gateway.page();
  frozen.answersProbes = false;
  const joining = WirePage.open(gateway.url, frozen.sameTab);
  await frozen.push('probe');
  await gateway.pass(2000);

  assert.equal((await joining).joined.tabId, frozen.seat.tabId);
  await frozen.push('phx_error');
});

test('a page that closes while it is probed hands over its tab without a wait', async (t) => {
  const gateway = await WireGateway.start(t, { fakeClock: true });
  const leaving = await gateway.page();
  leaving.answersProbes = false;
  const joining = gateway.page(leaving.sameTab);
  await leaving.push('probe');
  leaving.socket.ws.terminate();
  assert.equal((await joining).joined.tabId, leaving.seat.tabId);
});

test('a page that reconnects keeps its tab without a probe', async (t) => {
  const gateway = await WireGateway.start(t, { fakeClock: true });
  const before = await gateway.page();
  const after = await gateway.page(before.seat);

  assert.equal(after.joined.tabId, before.seat.tabId);
  await before.push('phx_error');
  assert.deepEqual(before.pushed('probe'), []);
});

test('a second join on the same socket does not wait on the first', async (t) => {
  const gateway = await WireGateway.start(t, { fakeClock: true });
  const page = await gateway.page();
  const { tabId } = page.seat;
  const joined = await page.command('phx_join', { protocol: 1, tabId, pageId: 'new', after: 0 });

  assert.equal(joined.tabId, tabId);
  assert.deepEqual(page.pushed('probe'), []);
  await page.say('Still working');
});

test("a turn is offered its own tab's functions; other tabs are only told", async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const other = await gateway.page(page.otherTab);
  await page.offer([action('mine')]);
  await other.offer([action('theirs')]);
  await other.offer([action('theirs')]);
  await page.say('Hello');

  assert.deepEqual((await gateway.step()).toolNames, ['mine', 'ask_user']);
  assert.deepEqual(page.pushed('functions'), [{ functions: [action('theirs')] }]);
});

test('a writer that is behind is refused, and every tab hears each change in order', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const other = await gateway.page(page.otherTab);
  await page.command('patch_context', { version: 0, patches: add('/a', 1) });
  const stale = await other.refused('patch_context', { version: 0, patches: add('/b', 2) });
  assert.equal(stale.reason, 'stale');
  await other.command('patch_context', { version: 1, patches: add('/b', 2) });

  assert.deepEqual(other.pushed('context'), [
    { version: 1, patches: add('/a', 1), own: false },
    { version: 2, patches: add('/b', 2), own: true },
  ]);
  const { context, contextVersion, ownContextVersion } = (await gateway.page(page.seat)).joined;
  assert.deepEqual([context, contextVersion, ownContextVersion], [{ a: 1, b: 2 }, 2, 1]);
});

test('a change with one bad patch changes nothing', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const patches = [...add('/a', 1), ...add('/__proto__/admin', true)];
  assert.equal((await page.refused('patch_context', { version: 0, patches })).reason, 'invalid');

  const { context, contextVersion } = (await gateway.page(page.otherTab)).joined;
  assert.deepEqual([context, contextVersion], [{}, 0]);
});

test('functions may be 65,536 bytes, and a refused offer leaves the last one', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const padded = (bytes) => {
    const room = bytes - JSON.stringify([action('big', { title: '' })]).length;
    return [action('big', { title: 'x'.repeat(room) })];
  };
  await page.offer(padded(65_536));
  const over = { functions: padded(65_537), revisions: {}, dropped: [] };

  assert.match((await page.refused('offer', over)).message, /65537 bytes/);
  assert.deepEqual((await gateway.page(page.seat)).joined.functions, padded(65_536));
});
