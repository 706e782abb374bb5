import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WireGateway } from '../../support/wire-gateway.js';
import { action } from '../../support/wire-page.js';

const read = action('read');
const pay = action('pay', { sensitive: true });
const statuses = (page) => page.recorded('call_ended').map(({ result }) => result.status);

test('calls open one at a time, in order, and the model reads every result', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page, callIds } = await gateway.pageCalled([read, pay], 'read', 'pay', 'read');

  for (const [at, callId] of callIds.entries()) {
    assert.equal(page.recorded('call_opened').length, at + 1);
    assert.equal(await page.claimNext(), callId);
    await page.report(callId, `result ${at}`);
  }
  assert.deepEqual(
    page.recorded('call_opened').map(({ wait }) => wait.confirm),
    [false, true, false],
  );
  assert.deepEqual(
    (await gateway.step()).results.map(({ content }) => content),
    ['result 0', 'result 1', 'result 2'],
  );
});

test('only the open call can be claimed, and only by the tab whose turn it is', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page, callIds } = await gateway.pageCalled([read], 'read', 'read');
  const watcher = await gateway.page(page.otherTab);
  const claim = async (by, callId) => (await by.command('claim', { callId })).granted;

  assert.equal(await claim(watcher, callIds[0]), false);
  assert.equal(await claim(page, callIds[1]), false);
  assert.equal(await claim(page, 'call_invented'), false);
  assert.equal(await claim(page, callIds[0]), true);
  assert.equal(await claim(page, callIds[0]), true);
  assert.equal(page.recorded('call_claimed').length, 1);
});

test('a claim outlives a crash: no other page is granted it', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page } = await gateway.pageCalled([pay], 'pay');
  const callId = await page.claimNext();
  await gateway.crash();

  const reloaded = await gateway.page(page.sameTab);
  assert.deepEqual(await reloaded.command('claim', { callId }), { granted: false });
  await reloaded.leave();
  const reconnected = await gateway.page(page.seat);
  assert.deepEqual(await reconnected.command('claim', { callId }), { granted: true });
});

test("the next page in the tab delivers the last page's result, with its own actions", async (t) => {
  const gateway = await WireGateway.start(t);
  const { page } = await gateway.pageCalled([action('navigate')], 'navigate');
  const callId = await page.claimNext();
  await page.leave();

  const next = await gateway.page(page.sameTab);
  await next.offer([pay]);
  const result = { status: 'success', content: 'arrived' };
  await next.command('result', { callId, claim: page.seat.pageId, result });

  const step = await gateway.step();
  assert.deepEqual(step.results, [result]);
  assert.deepEqual(step.toolNames, ['pay', 'ask_user']);
  assert.doesNotMatch(JSON.stringify(next.entries.all), new RegExp(page.seat.pageId));
});

test('a result sent twice is stored once, and the call cannot be claimed again', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page } = await gateway.pageCalled([pay], 'pay');
  const callId = await page.claimNext();
  await page.report(callId, 'first');
  await page.report(callId, 'second');

  assert.deepEqual(await page.command('claim', { callId }), { granted: false });
  assert.deepEqual(statuses(page), ['success']);
  assert.deepEqual(page.recorded('late_result'), []);
  assert.equal((await gateway.step()).results[0].content, 'first');
});

test('a call that nobody claimed can be denied, but cannot have succeeded', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page, callIds } = await gateway.pageCalled([pay], 'pay');
  const watcher = await gateway.page(page.otherTab);
  await watcher.report(callIds[0], 'no', 'denied');
  await page.report(callIds[0], 'paid', 'success');
  await page.report(callIds[0], 'perhaps', 'unknown');
  assert.deepEqual(statuses(page), []);

  await page.report(callIds[0], 'no', 'denied');
  assert.deepEqual(statuses(page), ['denied']);
});

test('a call that an earlier page began can be called unknown, but not failed', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page } = await gateway.pageCalled([pay], 'pay');
  const callId = await page.claimNext();
  await page.leave();

  const next = await gateway.page(page.sameTab);
  for (const status of ['error', 'denied', 'cancelled', 'success', 'unknown']) {
    await next.report(callId, 'a guess', status);
  }
  assert.deepEqual(statuses(next), ['unknown']);
});

test("a claim in one conversation gives no say in another's call", async (t) => {
  const gateway = await WireGateway.start(t);
  const { page } = await gateway.pageCalled([pay], 'pay');
  const callId = await page.claimNext();
  const stranger = await gateway.page({ tabId: page.seat.tabId, pageId: page.seat.pageId });

  await stranger.report(callId);
  await page.settle();
  assert.deepEqual(statuses(page), []);
  assert.deepEqual(stranger.entries.all, []);
});

test('Stop gives each call a result, and never calls a begun one failed', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page, turnId } = await gateway.pageCalled([read, pay], 'read', 'pay', 'pay', 'read');
  await page.report(await page.claimNext());
  await page.claimNext();
  await page.command('interrupt', { turnId });

  assert.deepEqual(statuses(page), ['success', 'unknown', 'denied', 'cancelled']);
  assert.equal(page.recorded('turn_ended').length, 1);
});

test('a late result is recorded once, restarts nothing, and is what the model reads', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page, turnId } = await gateway.pageCalled([pay], 'pay');
  const callId = await page.claimNext();
  await page.command('interrupt', { turnId });
  await page.report(callId, 'paid after all');
  await page.report(callId, 'paid again');

  assert.equal(page.recorded('late_result').length, 1);
  assert.equal(page.entries.all.at(-1).type, 'late_result');
  await page.say('Did it work?');
  const [, stopped] = (await gateway.step()).history;
  assert.equal(stopped.steps[0].calls[0].result.content, 'paid after all');
});

test('a message over an open confirmation denies it and starts a new turn', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page, callIds } = await gateway.pageCalled([pay], 'pay');
  await page.say('No, wait.');

  assert.deepEqual(statuses(page), ['denied']);
  assert.equal((await page.entry('turn_ended')).outcome, 'stopped');
  assert.deepEqual(await page.command('claim', { callId: callIds[0] }), { granted: false });
  assert.equal((await gateway.step()).history[0].userText, 'No, wait.');
});

test('a message sent while an allowed action runs only queues', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page } = await gateway.pageCalled([pay], 'pay');
  await page.claimNext();
  await page.say('And then the next one.');

  assert.deepEqual(statuses(page), []);
  assert.equal(page.recorded('turn_started').length, 1);
});

test('a result may have 65,536 bytes and no more', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page } = await gateway.pageCalled([read], 'read');
  const callId = await page.claimNext();
  const full = 'é'.repeat(32_768);
  const result = { status: 'success', content: `${full}x` };

  const refusal = await page.refused('result', { callId, claim: page.seat.pageId, result });
  assert.match(refusal.message, /65536 bytes/);
  await page.report(callId, full);
  assert.equal((await gateway.step()).results[0].content, full);
});
