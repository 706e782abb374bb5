import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { MemoryStorage, Stage, tokenFor, type Tab } from '../../support/client-stage.js';

const expired = (user: string) => tokenFor(user, { secondsLeft: -60 });
const synced = ({ client }: Tab) => new Promise((done) => client.once('stateSynced', done));

describe('an identity token', () => {
  it('is fetched once, and once more if it has expired', async (t) => {
    const stage = await Stage.start(t);
    const identityToken = t.mock.fn(() => tokenFor('ann'));
    const tab = await stage.connected({ identityToken });
    await stage.chat(tab);
    assert.equal(identityToken.mock.callCount(), 1);

    tab.client.disconnect();
    await stage.pass(3700_000);
    await tab.client.connect();
    assert.equal(identityToken.mock.callCount(), 2);
    assert.deepEqual([tab.texts, tab.all('connectionError')], [['Hello', 'Hi'], []]);
  });

  it('that is refused again stops the retries', async (t) => {
    const stage = await Stage.start(t);
    const identityToken = t.mock.fn(() => expired('ann'));
    const { client } = stage.tab({ identityToken });
    await assert.rejects(client.connect(), { kind: 'auth', message: /expired/ });
    await stage.pass(60_000);
    assert.deepEqual([identityToken.mock.callCount(), client.getStatus()], [2, 'disconnected']);
  });

  it('that cannot be fetched is tried again, and the visitor is not taken as anonymous', async (t) => {
    const stage = await Stage.start(t);
    const identityToken = t.mock.fn(() => tokenFor('ann'));
    identityToken.mock.mockImplementationOnce(() => Promise.reject(new Error('Site down')));
    const tab = stage.tab({ identityToken });
    await assert.rejects(tab.client.connect(), { kind: 'network', message: /Site down/ });
    assert.deepEqual(stage.proxy.paths, []);
    await stage.reconnect(tab);
  });

  it('that replaces a refused one connects again, but not after disconnect()', async (t) => {
    const stage = await Stage.start(t);
    const tab = stage.tab({ identityToken: await expired('ann') });
    await assert.rejects(tab.client.connect(), { kind: 'auth' });
    const sending = tab.client.sendMessage('Typed meanwhile');
    await tab.client.setIdentityToken(await tokenFor('ann'));
    await sending;

    tab.client.disconnect();
    await tab.client.setIdentityToken(await tokenFor('bob'));
    assert.equal(tab.client.getStatus(), 'disconnected');
  });

  it('for the same user changes nothing, however it is written', async (t) => {
    const stage = await Stage.start(t);
    const tab = await stage.connected({ identityToken: await tokenFor('zoë') });
    await stage.chat(tab);
    tab.forgetEvents();
    await tab.client.setIdentityToken(`Bearer ${await tokenFor('zoë', { secondsLeft: 99 })}\n`);
    assert.deepEqual(tab.order(), []);
    await stage.cut(tab);
    await stage.reconnect(tab);
    assert.deepEqual(tab.texts, ['Hello', 'Hi']);
  });
});

describe('a change of user', () => {
  const changes = {
    'another token': async ({ client }: Tab) => client.setIdentityToken(await tokenFor('bob')),
    'a null token': ({ client }: Tab) => client.setIdentityToken(null),
    'signOut()': ({ client }: Tab) => client.signOut(),
  };
  for (const [means, change] of Object.entries(changes)) {
    it(`by ${means} ends the turn and clears all that the earlier one left, in every tab`, async (t) => {
      const stage = await Stage.start(t);
      const identityToken = await tokenFor('ann');
      const tabs = [
        await stage.connected({ identityToken }),
        await stage.connected({ identityToken }),
      ];
      const [tab] = tabs;
      const { id: conversationId } = (await tab.next('conversationLoaded')).conversation;
      const pay = t.mock.fn();
      let decide;
      tab.offer('pay', pay, { sensitive: true });
      tab.client.setConfirmationHandler(() => new Promise((resolve) => (decide = resolve)));
      tab.client.setContext({ secret: 'of Ann' });
      await stage.call(tab, 'pay');

      await Promise.all([...tabs.map(synced), change(tab)]);
      decide('allow');
      await stage.settle();
      for (const { client, texts } of tabs)
        assert.deepEqual([texts, client.getContext()], [[], {}]);
      for (const each of tabs) assert.equal(each.all('completionFinished').length, 1);
      assert.equal(pay.mock.callCount(), 0);
      assert.ok(![...stage.storage.values()].join().includes(conversationId));

      const step = await stage.chat(tab);
      assert.deepEqual([step.history.length, step.request.context], [1, {}]);
      const { storage } = tab.options;
      const rejoining = stage.tab({ conversationId, storage: new MemoryStorage(storage) });
      await assert.rejects(rejoining.client.connect(), { kind: 'auth' });
      const ann = await stage.connected({ identityToken, conversationId });
      assert.equal(ann.client.getTurn().status, 'stopped');
    });
  }

  it('does not adopt an anonymous conversation, or its unsent messages', async (t) => {
    const stage = await Stage.start(t);
    const tab = await stage.connected();
    const identityToken = await tokenFor('ann');
    await stage.chat(tab);
    await stage.cut(tab);
    const unsent = assert.rejects(tab.client.sendMessage('Unsent'), /left/);
    await Promise.all([synced(tab), tab.client.setIdentityToken(identityToken), unsent]);
    await stage.chat(tab, 'Signed in');
    assert.deepEqual(tab.texts, ['Signed in', 'Hi']);
  });

  it("between page loads shows nobody another's transcript", async (t) => {
    const stage = await Stage.start(t);
    const textsFor = async (identityToken) => {
      const tab = await stage.connected({ identityToken });
      tab.client.disconnect();
      return tab.texts;
    };
    const ann = await stage.connected({ identityToken: await tokenFor('ann') });
    await stage.chat(ann);
    ann.client.disconnect();
    for (const other of [undefined, '', await tokenFor('bob')]) {
      assert.deepEqual(await textsFor(other), []);
    }
    assert.deepEqual(await textsFor(() => tokenFor('ann')), ['Hello', 'Hi']);
  });

  it('by signOut() while the token is awaited drops what was written for it', async (t) => {
    const stage = await Stage.start(t);
    const tab = stage.tab({ identityToken: () => new Promise(() => undefined) });
    tab.client.setContext({ secret: 'of Ann' });
    const unsent = assert.rejects(tab.client.sendMessage('Private'), /left/);
    const connecting = tab.client.connect();
    await stage.settle();
    tab.client.signOut();
    await Promise.all([connecting, unsent]);
    assert.deepEqual([tab.texts, tab.client.getContext()], [[], {}]);
  });
});

describe('storage', () => {
  const refuse = () => {
    throw new DOMException('No.', 'SecurityError');
  };
  const faults = {
    missing: () => undefined,
    blocked: () => ({ getItem: refuse, setItem: refuse, removeItem: refuse }),
    full: () => Object.assign(new MemoryStorage(), { setItem: refuse }),
    garbled: () => {
      const storage = new MemoryStorage();
      return Object.assign(storage, { getItem: (key) => storage.get(key) ?? '{not json' });
    },
  };
  for (const [fault, make] of Object.entries(faults)) {
    it(`that is ${fault} still gives a chat that survives a reconnect`, async (t) => {
      const stage = await Stage.start(t);
      const tab = await stage.connected({ storage: make(), tabStorage: make() });
      tab.offer('look', () => 'seen');
      await tab.client.sendMessage('Go.');
      await stage.cut(tab);
      (await stage.step()).call('look');
      await stage.reconnect(tab);
      assert.equal((await stage.step()).results[0].content, '"seen"');
      await Promise.all([synced(tab), tab.client.signOut()]);
      assert.deepEqual(tab.texts, []);
    });
  }

  it('that is cleared under a client does not end its conversation', async (t) => {
    const stage = await Stage.start(t);
    const tab = await stage.connected();
    await stage.chat(tab);
    stage.storage.clear();
    tab.options.tabStorage.clear();
    await stage.cut(tab);
    await stage.reconnect(tab);
    assert.deepEqual((await stage.connected()).texts, ['Hello', 'Hi']);
  });

  it('is keyed by server, widget and user, and holds no identity token or transcript', async (t) => {
    const stage = await Stage.start(t);
    const identityToken = await tokenFor('ann');
    const tab = await stage.connected({ identityToken });
    await stage.chat(tab);
    await stage.connected();
    const stored = [...stage.storage, ...tab.options.tabStorage];
    const prefix = `appilot:${stage.proxy.url}:wk_test:`;
    assert.deepEqual(
      stored.map(([key]) => key),
      ['present', 'user:ann', 'anonymous', 'tab:user:ann'].map((name) => prefix + name),
    );
    for (const secret of [identityToken, 'Hello']) assert.ok(!stored.join().includes(secret));
  });
});
