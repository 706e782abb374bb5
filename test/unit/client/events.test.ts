import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ModelFailure } from '../../../src/gateway/models/step.js';
import { EVENT_NAMES } from '../../support/client-events.js';
import { Stage, type Tab } from '../../support/client-stage.js';

const provoked: string[] = [];

/** A test that fails unless its client has emitted each of the named events. */
function provokes(names: string, run: (stage: Stage, tab: Tab) => Promise<void>) {
  provoked.push(...names.split(' '));
  it(names.replaceAll(' ', ', '), async (t) => {
    const stage = await Stage.start(t);
    const tab = await stage.connected();
    await run(stage, tab);
    for (const name of names.split(' ')) assert.ok(tab.all(name).length > 0, name);
    assert.deepEqual(tab.all('messageDeleted'), []);
  });
}

describe('events', () => {
  provokes('status conversationLoaded stateSynced', async (stage, tab) => {
    const joining = ['status', 'status', 'conversationLoaded', 'askUserCleared', 'stateSynced'];
    assert.deepEqual(tab.order(), joining);
    tab.offer('look');
    tab.client.setContext({ view: 'list' });
    await stage.chat(tab);
    await stage.cut(tab);
    await stage.reconnect(tab);
    assert.deepEqual(tab.all('stateSynced').at(-1).context, { view: 'list' });
    assert.deepEqual(tab.all('stateSynced')[0], { functions: [], context: {} });

    const later = await stage.connected();
    const [{ conversation }] = tab.all('conversationLoaded');
    const messages = tab.client.getMessages();
    assert.deepEqual(later.all('conversationLoaded'), [{ conversation, messages }]);
    assert.deepEqual(later.order(), joining);

    tab.client.disconnect();
    tab.client.disconnect();
    const twice = ['connecting', 'connected', 'connecting', 'connected'];
    assert.deepEqual(tab.all('status'), [...twice, 'disconnected']);
  });

  provokes('connectionError', async (stage, tab) => {
    const agreed = [];
    tab.client.on('connectionError', ({ error }) => {
      agreed.push(error === tab.client.getConnectionError());
    });
    stage.proxy.answers.push({ status: 502 });
    await stage.cut(tab);
    await stage.pass(100);
    assert.equal((await tab.next('connectionError')).error.status, 502);
    await stage.pass(250);
    assert.deepEqual(await tab.next('connectionError'), { error: null });
    assert.deepEqual(agreed, [true, true]);
  });

  provokes('joinError', async (_, tab) => {
    tab.client.disconnect();
    tab.line.tamper = (command, params) => command === 'phx_join' && (params.protocol = 99);
    await assert.rejects(tab.client.connect(), { kind: 'protocol', hint: /Upgrade/ });
    assert.deepEqual(tab.all('joinError'), [{ error: tab.client.getConnectionError() }]);
  });

  provokes(
    'userInput messageAdded messageUpdated completionStarted completionStream completionEnded',
    async (stage, tab) => {
      tab.forgetEvents();
      await tab.client.sendMessage('Hello');
      const step = await stage.step();
      step.stream('Good ');
      await stage.pass(100);
      step.reply('day.');
      await stage.settle();

      const chunk = ['completionStream', 'messageUpdated'];
      assert.deepEqual(tab.order(), [
        ...['messageAdded', 'userInput', 'completionStarted', 'messageAdded', ...chunk, ...chunk],
        ...['messageUpdated', 'completionEnded', 'completionFinished'],
      ]);
      const brief = ({ index, message }) => [index, message.role, message.content, message.state];
      assert.deepEqual(tab.all('messageAdded').map(brief), [
        [0, 'user', 'Hello', 'complete'],
        [1, 'assistant', '', 'streaming'],
      ]);
      assert.deepEqual(tab.all('messageUpdated').map(brief), [
        [1, 'assistant', 'Good ', 'streaming'],
        [1, 'assistant', 'Good day.', 'streaming'],
        [1, 'assistant', 'Good day.', 'complete'],
      ]);
      assert.deepEqual(tab.all('userInput'), [{ content: 'Hello' }]);
      assert.deepEqual(tab.all('completionStream'), [{ chunk: 'Good ' }, { chunk: 'day.' }]);
      assert.deepEqual([...tab.all('completionStarted'), ...tab.all('completionEnded')], [{}, {}]);
    },
  );

  provokes('completionFinished error', async (stage, tab) => {
    await tab.client.sendMessage('First');
    await tab.client.sendMessage('Second');
    (await stage.step()).fail(new ModelFailure('rate_limit', 'The model is busy.'));
    (await stage.step()).reply();
    await stage.settle();
    assert.deepEqual(tab.all('completionStarted'), [{}, { input_async: true }]);
    assert.deepEqual(tab.all('completionFinished'), [{}, { input_async: true }]);
    const [{ context, error }] = tab.all('error');
    assert.deepEqual([context, error.message], ['turn', 'The model is busy.']);
  });

  provokes('functionRegistered functionUnregistered', async (stage, tab) => {
    const descriptor = { name: 'pay', description: 'Pays.', parameters: { type: 'object' } };
    const unregister = tab.client.registerFunction({ ...descriptor, handler: () => 1 });
    assert.deepEqual((await stage.chat(tab)).toolNames, ['pay', 'ask_user']);
    unregister();
    unregister();
    tab.client.unregisterFunction('never_there');
    assert.deepEqual((await stage.chat(tab)).toolNames, ['ask_user']);
    assert.deepEqual(tab.all('functionRegistered'), [descriptor]);
    assert.deepEqual(tab.all('functionUnregistered'), [{ name: 'pay' }]);
  });

  provokes(
    'functionCall functionConfirmationRequired functionConfirmationResolved functionSuccess functionResponseSent',
    async (stage, tab) => {
      const after = <Value>(ms: number, value: Value) =>
        new Promise<Value>((resolve) => setTimeout(resolve, ms, value));
      const pay = () => {
        setTimeout(tab.client.acquireContextResolution(), 700);
        return after(200, { paid: true });
      };
      tab.offer('pay', pay, { sensitive: true });
      tab.client.setConfirmationHandler(() => after(3000, 'allow' as const));
      await stage.call(tab, ['pay', { amount: 5 }]);
      for (const ms of [3000, 200, 500]) await stage.pass(ms);

      const [{ id }] = tab.all('functionCallBegin');
      const request = { id, name: 'pay', arguments: { amount: 5 } };
      const expected = {
        functionCall: { request },
        functionConfirmationRequired: { request },
        functionConfirmationResolved: { request, decision: 'allow' },
        functionSuccess: { request, result: { paid: true }, durationMs: 200 },
        functionResponseSent: { id, name: 'pay', status: 'success', durationMs: 3700 },
      };
      assert.deepEqual(tab.order(/^function(Call$|Conf|Succ|Err|Resp)/), Object.keys(expected));
      for (const [name, payload] of Object.entries(expected)) {
        assert.deepEqual(tab.all(name), [payload]);
      }
    },
  );

  provokes('functionError', async (stage, tab) => {
    const error = new Error('Declined.');
    tab.offer('pay', () => new Promise((_, fail) => setTimeout(fail, 200, error)), {
      sensitive: true,
    });
    tab.client.setConfirmationHandler(() => new Promise((say) => setTimeout(say, 1000, 'allow')));
    await stage.call(tab, 'pay');
    for (const ms of [1000, 200]) await stage.pass(ms);
    const [{ request }] = tab.all('functionCall');
    assert.deepEqual(tab.all('functionError'), [{ request, error, durationMs: 1200 }]);
    assert.deepEqual(tab.order(/^function(Succ|Err|Resp)/), [
      'functionError',
      'functionResponseSent',
    ]);
  });

  provokes(
    'functionCallBegin functionCallEnd functionCallsCompleted functionCallIteration',
    async (stage, watcher) => {
      const owner = await stage.connected();
      owner.offer('look', ({ at }) => at);
      await stage.call(owner, ['look', { at: 1 }], ['look', { at: 2 }]);

      assert.deepEqual(watcher.order(/^function|completionEnded/), [
        ...['completionEnded', 'functionCallBegin', 'functionCallBegin', 'functionCallEnd'],
        ...['functionCallEnd', 'functionCallsCompleted', 'functionCallIteration'],
      ]);
      const requests = owner.all('functionCall').map(({ request }) => request);
      const ends = requests.map(({ id }, at) => ({
        id,
        result: { status: 'success', content: `${at + 1}` },
      }));
      const calls = requests.map((request, at) => ({ ...request, ...ends[at], status: 'success' }));
      assert.deepEqual(watcher.all('functionCallBegin'), requests);
      assert.deepEqual(watcher.all('functionCallEnd'), ends);
      assert.deepEqual(watcher.all('functionCallsCompleted'), [
        { function_calls: calls, timestamp: Date.now() },
      ]);
      assert.deepEqual(watcher.all('functionCallIteration'), [{}]);
    },
  );

  provokes('askUserRequired askUserCleared', async (stage, tab) => {
    tab.forgetEvents();
    const asked = { question: 'Which?', kind: 'single', options: ['a', 'b'] };
    await stage.call(tab, ['ask_user', { prompts: [asked] }]);
    const [{ id }] = tab.client.getAskUserPrompts();
    assert.deepEqual(tab.all('askUserRequired'), [{ prompts: [{ id, ...asked }] }]);
    assert.deepEqual(tab.all('askUserCleared'), []);
    await tab.client.answerAskUser(id, 'b');
    assert.deepEqual(tab.all('askUserCleared'), [{}]);
  });

  provokes('contextSyncScheduled contextUpdated', async (stage, tab) => {
    tab.client.setContext({});
    tab.client.updateContext((draft) => (draft.view = 'list'));
    await stage.pass(50);
    assert.deepEqual(tab.all('contextSyncScheduled'), [
      { hasChanges: false },
      { hasChanges: true },
    ]);
    assert.deepEqual(tab.all('contextUpdated'), [
      { context: { view: 'list' }, patches: [{ op: 'add', path: '/view', value: 'list' }] },
    ]);
  });

  provokes('stateChanged', async (stage, tab) => {
    const other = await stage.connected();
    other.client.setContext({ view: 'map' });
    await stage.pass(50);
    other.offer('zoom');
    await stage.pass(50);
    assert.deepEqual(tab.all('stateChanged'), [
      { context: { view: 'map' } },
      { functions: other.all('functionRegistered') },
    ]);
    assert.deepEqual(other.all('stateChanged'), []);
  });

  provokes('stateError', async (stage, tab) => {
    tab.client.setContext({ text: 'x'.repeat(70_000) });
    await stage.pass(50);
    assert.match((await tab.next('stateError')).error.message, /70011 bytes.*65536/);
  });

  provokes('contextResolutionChanged', async (_, { client }) => {
    const counts = [];
    client.on('contextResolutionChanged', (payload) => counts.push(payload));
    const [first, second] = [client.acquireContextResolution(), client.acquireContextResolution()];
    for (const release of [first, first, second]) release();
    assert.deepEqual(counts, [{ pending: 1 }, { pending: 2 }, { pending: 1 }, { pending: 0 }]);
  });

  provokes('interruptAck interruptError', async (stage, tab) => {
    await tab.client.sendMessage('Hello');
    await stage.step();
    await tab.client.interrupt();
    assert.deepEqual(tab.order().slice(-2), ['completionFinished', 'interruptAck']);
    tab.client.disconnect();
    await assert.rejects(tab.client.interrupt(), /disconnected/);
    assert.deepEqual(tab.all('interruptAck'), [{}]);
    assert.match((await tab.next('interruptError')).error.message, /disconnected/);
  });

  provokes('conversationCleared', async (stage, tab) => {
    await stage.chat(tab);
    await tab.client.clearConversation();
    assert.deepEqual(tab.all('conversationCleared'), [{}]);
    assert.deepEqual(tab.order(/^conversation/).slice(1), [
      'conversationCleared',
      'conversationLoaded',
    ]);
  });

  it('are all provoked above, but for the reserved one', () => {
    assert.equal(provoked.length, 35);
    assert.deepEqual([...provoked, 'messageDeleted'].sort(), EVENT_NAMES.toSorted());
  });
});
