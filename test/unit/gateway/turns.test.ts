import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ModelFailure } from '../../../src/gateway/models/step.js';
import { WireGateway } from '../../support/wire-gateway.js';
import { action } from '../../support/wire-page.js';

const said = (step) => step.history.map((turn) => turn.userText);

test('a message becomes a streamed reply, in a record with no gaps', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  await page.say('Hello');
  const step = await gateway.step();
  step.stream('Good ');
  assert.equal((await page.push('text')).text, 'Good ');
  step.reply('day.');

  assert.equal((await page.entry('turn_ended')).outcome, 'completed');
  assert.equal((await page.entry('step_ended')).content, 'Good day.');
  assert.deepEqual(
    page.entries.all.map(({ seq, type }) => `${seq} ${type}`),
    [
      '1 turn_queued',
      '2 turn_started',
      '3 step_started',
      '4 reply_started',
      '5 step_ended',
      '6 turn_ended',
    ],
  );
});

test('a burst of chunks goes out as one push', async (t) => {
  const gateway = await WireGateway.start(t, { fakeClock: true });
  const page = await gateway.page();
  await page.say('Count');
  const step = await gateway.step();
  step.stream('0');
  await page.push('text');
  for (const digit of '123456789') step.stream(digit);
  await gateway.pass(50);

  assert.deepEqual(
    page.pushed('text').map(({ text }) => text),
    ['0', '123456789'],
  );
});

test('a page that joins mid-reply gets what it lacks, and the text goes on from there', async (t) => {
  const gateway = await WireGateway.start(t, { fakeClock: true });
  const first = await gateway.page();
  await first.say('Hello');
  const step = await gateway.step();
  step.stream('sent, ');
  await first.push('text');
  step.stream('held back');

  const second = await gateway.page({ ...first.otherTab, after: 2 });
  await gateway.pass(50);

  assert.deepEqual(second.joined.entries, first.entries.all.slice(2));
  assert.equal(second.joined.lastSeq, 4);
  assert.equal(second.joined.partial.text + (await second.push('text')).text, 'sent, held back');
});

test('a turn finishes with no page there, and the next page reads it', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  await page.say('Hello');
  await page.leave();
  (await gateway.step()).reply('To an empty room.');
  await gateway.logs.next(({ msg }) => msg === 'turn ended');

  const next = await gateway.page(page.sameTab);
  assert.equal(next.recorded('step_ended')[0].content, 'To an empty room.');
});

test('a resent message starts no second turn, during its turn or after a crash', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const message = { id: 'once', content: 'Pay it.' };
  await Promise.all([page.command('message', message), page.command('message', message)]);
  (await gateway.step()).reply();
  await page.entry('turn_ended');

  await gateway.crash();
  const next = await gateway.page(page.sameTab);
  await next.command('message', message);

  assert.equal(next.recorded('turn_queued').length, 1);
  assert.equal(gateway.model.steps.all.length, 1);
});

test('messages queue behind a turn, and a turn does not see later ones', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  for (const text of ['one', 'two', 'three']) await page.say(text);

  for (const history of [['one'], ['two', 'one'], ['three', 'two', 'one']]) {
    const step = await gateway.step();
    assert.deepEqual(said(step), history);
    step.reply();
  }
  await page.entry('turn_ended', ({ turnId }) => turnId === page.recorded('turn_queued')[2].turnId);
  assert.deepEqual(
    page.recorded('turn_started').map(({ waited }) => waited),
    [false, true, true],
  );
});

test('20 messages may wait, and the next is refused until there is room', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  for (let count = 0; count <= 20; count++) await page.say(`Number ${count}`);
  const extra = { id: 'extra', content: 'One too many' };
  assert.equal((await page.refused('message', extra)).reason, 'queue_full');

  (await gateway.step()).reply();
  await page.entry('turn_ended');
  await page.command('message', extra);
  assert.equal(page.recorded('turn_queued').length, 22);
});

test('history reaches back past any page size, newest first', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const texts = Array.from({ length: 30 }, (_, at) => `Message ${at}`);
  for (const text of texts) {
    await page.say(text);
    (await gateway.step()).reply();
  }
  assert.deepEqual(said(gateway.model.steps.all.at(-1)), texts.toReversed());
});

test('Stop cancels the model, keeps the text so far, and ends the turn once', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const turnId = await page.say('Tell a long story');
  const step = await gateway.step();
  step.stream('Once upon');
  await page.push('text');
  await page.command('interrupt', { turnId });

  assert.equal(step.request.signal.aborted, true);
  const { content, cut } = await page.entry('step_ended');
  assert.deepEqual({ content, cut }, { content: 'Once upon', cut: true });

  await page.say('Something else');
  step.stream(' a time');
  await page.command('interrupt', { turnId });
  const next = await gateway.step();
  assert.equal(next.request.signal.aborted, false);
  assert.equal(next.history[1].steps[0].text, 'Once upon');
  assert.equal(page.pushed('text').length, 1);
  assert.deepEqual(
    page.recorded('turn_ended').map(({ outcome }) => outcome),
    ['stopped'],
  );
});

test('stopping a queued turn leaves the running one alone', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const running = await page.say('one');
  const queued = await page.say('two');
  await page.command('interrupt', { turnId: queued });
  (await gateway.step()).reply();
  await page.entry('turn_ended', ({ turnId }) => turnId === running);
  await page.settle();

  assert.deepEqual(
    page.recorded('turn_ended').map(({ outcome }) => outcome),
    ['stopped', 'completed'],
  );
  assert.equal(gateway.model.steps.all.length, 1);
});

test('abandoning ends every open turn and tells the other tabs', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const other = await gateway.page(page.otherTab);
  await page.say('one');
  await page.say('two');
  // As at sign-out, the socket closes without waiting for the reply.
  void page.ask('abandon');
  await page.socket.close();
  await other.push('abandoned');

  assert.equal(other.recorded('turn_ended').length, 2);
  assert.equal(other.recorded('turn_started').length, 1);
  assert.deepEqual(page.pushed('abandoned'), []);
});

test('a retry goes on from the last result, without the cut text, and only once', async (t) => {
  const gateway = await WireGateway.start(t);
  const { page, turnId } = await gateway.pageCalled([action('pay')], 'pay');
  await page.report(await page.claimNext(), 'paid');
  const failing = await gateway.step();
  failing.stream('You have p');
  failing.fail(new ModelFailure('rate_limit', 'The model is busy.', 'HTTP 429 for org-7'));
  const { outcome, error } = await page.entry('turn_ended');
  assert.equal(outcome, 'failed');
  assert.deepEqual(error, { code: 'rate_limit', message: 'The model is busy.' });

  await page.command('retry', { turnId });
  await page.command('retry', { turnId });
  const retried = await gateway.step();
  assert.deepEqual(said(retried), ['Go.']);
  assert.equal(retried.history[0].steps.length, 1);
  assert.deepEqual(retried.results, [{ status: 'success', content: 'paid' }]);
  assert.equal(page.recorded('turn_queued').length, 2);
  assert.doesNotMatch(JSON.stringify(page.socket.frames.all), /org-7/);
  assert.match(JSON.stringify(gateway.logs.all), /org-7/);
});

test('a running turn, or one before the last, cannot be retried', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  const turnId = await page.say('Hello');
  await page.command('retry', { turnId });
  await page.command('interrupt', { turnId });
  await page.command('interrupt', { turnId: await page.say('Again') });
  await page.command('retry', { turnId });
  assert.equal(page.recorded('turn_queued').length, 2);
});

test('an unexpected error ends the turn without showing its text to the visitor', async (t) => {
  const gateway = await WireGateway.start(t);
  const page = await gateway.page();
  await page.say('Hello');
  (await gateway.step()).fail(new TypeError('an inner detail'));

  const { error } = await page.entry('turn_ended');
  assert.equal(error.code, 'internal');
  assert.doesNotMatch(error.message, /inner detail/);
});

test('the step limit ends a turn with every call answered, and a retry goes on', async (t) => {
  const gateway = await WireGateway.start(t, { maxSteps: 2 });
  const { page, turnId } = await gateway.pageCalled([], 'missing');
  (await gateway.step()).call('missing');
  const { error } = await page.entry('turn_ended');
  assert.equal(error.code, 'step_limit');
  assert.match(error.message, /2 steps/);

  await page.command('retry', { turnId });
  assert.equal((await gateway.step()).results.length, 2);
});

test('a prepared turn waits until its own tab is ready, and sees what it described', async (t) => {
  const gateway = await WireGateway.start(t, { fakeClock: true });
  const page = await gateway.page();
  const other = await gateway.page(page.otherTab);
  const turnId = await page.say('Hello', { prepare: true });
  await other.command('ready', { turnId });
  assert.deepEqual(other.recorded('step_started'), []);

  await page.offer([action('late')]);
  await page.command('ready', { turnId });
  assert.deepEqual((await gateway.step()).toolNames, ['late', 'ask_user']);
});

test('a prepared turn starts anyway after 10 s', async (t) => {
  const gateway = await WireGateway.start(t, { fakeClock: true });
  const page = await gateway.page();
  await page.say('Hello', { prepare: true });
  await gateway.pass(9999);
  assert.equal(page.recorded('step_started').length, 0);
  await gateway.pass(1);
  assert.equal(page.recorded('step_started').length, 1);
});
