import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WireGateway } from '../../support/wire-gateway.js';
import { action } from '../../support/wire-page.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const read = action('read');
const pay = action('pay', { sensitive: true });
const twoQuestions = [
  'ask_user',
  { prompts: ['First?', 'Second?'].map((question) => ({ question, kind: 'text' })) },
];

const start = (t) => WireGateway.start(t, { fakeClock: true });

/** Resolves to the result of the open call, having checked that it came no sooner. */
async function resultAfter(milliseconds, gateway, watcher) {
  await gateway.pass(milliseconds - 1);
  assert.deepEqual(watcher.recorded('call_ended'), []);
  await gateway.pass(1);
  assert.ok(watcher.recorded('call_ended').length > 0, 'the call is still open');
  return watcher.recorded('call_ended')[0].result;
}

test('30 s after its page left, calls that had not begun fail and the turn goes on', async (t) => {
  const gateway = await start(t);
  const { page } = await gateway.pageCalled([read], 'read', 'read');
  const watcher = await gateway.page(page.otherTab);
  await gateway.pass(10 * SECOND);
  await page.leave();

  assert.match((await resultAfter(30 * SECOND, gateway, watcher)).content, /page closed/);
  assert.deepEqual(
    (await gateway.step()).results.map(({ status }) => status),
    ['error', 'error'],
  );
});

test('30 s after its page left, a call that had begun is unknown', async (t) => {
  const gateway = await start(t);
  const { page } = await gateway.pageCalled([pay], 'pay');
  const watcher = await gateway.page(page.otherTab);
  await page.claimNext();
  await page.leave();
  assert.equal((await resultAfter(30 * SECOND, gateway, watcher)).status, 'unknown');
});

test('a page that comes back in time still gets its call', async (t) => {
  const gateway = await start(t);
  const { page } = await gateway.pageCalled([read], 'read');
  await page.leave();
  await gateway.pass(29 * SECOND);
  const next = await gateway.page(page.sameTab);
  await gateway.pass(29 * SECOND);

  await next.report(await next.claimNext());
  assert.equal((await gateway.step()).results[0].status, 'success');
});

test('a page that is there but never reports leaves its call unknown after 2 min', async (t) => {
  const gateway = await start(t);
  const { page } = await gateway.pageCalled([read], 'read');
  await page.claimNext();
  assert.equal((await resultAfter(2 * MINUTE, gateway, page)).status, 'unknown');
});

test('a confirmation waits 15 min, even with its page away, and is then denied', async (t) => {
  const gateway = await start(t);
  const { page } = await gateway.pageCalled([pay], 'pay');
  const watcher = await gateway.page(page.otherTab);
  await page.leave();
  assert.equal((await resultAfter(15 * MINUTE, gateway, watcher)).status, 'denied');
});

test('questions wait 15 min, and those still open then count as skipped', async (t) => {
  const gateway = await start(t);
  const { page } = await gateway.pageCalled([], twoQuestions);
  const { wait } = await page.entry('call_opened');
  await page.command('answer', { promptId: wait.prompts[0].id, answer: 'Yes' });

  const { content } = await resultAfter(15 * MINUTE, gateway, page);
  assert.deepEqual(
    JSON.parse(content).answers.map(({ answer }) => answer),
    ['Yes', null],
  );
});

test("the time that a gateway is down does not count as its page's absence", async (t) => {
  const gateway = await start(t);
  const { page } = await gateway.pageCalled([read], 'read');
  await gateway.restart({ downFor: 5 * MINUTE });
  const watcher = await gateway.page(page.otherTab);
  assert.equal((await resultAfter(30 * SECOND, gateway, watcher)).status, 'error');
});

test('a socket that sends nothing for 2 min is closed, and its page is away', async (t) => {
  const gateway = await start(t);
  const { page } = await gateway.pageCalled([read], 'read');
  await page.claimNext();
  page.socket.ws.pause();
  await gateway.pass(2 * MINUTE);
  page.socket.ws.resume();
  assert.equal(await page.socket.closed, 1006);
});
