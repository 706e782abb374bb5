import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { AutopilotClient, AutopilotConnectionError } from '../../../src/client/index.js';
import { Stage, type Tab } from '../../support/client-stage.js';

const connected = (tab: Tab) => tab.next('status', (status) => status === 'connected');

interface Failure {
  options?: object;
  arrange?: (stage: Stage) => unknown;
  error: object;
}

const answering = (answer) => (stage: Stage) => stage.proxy.answers.push(answer);

const FINAL: Record<string, Failure> = {
  'an unknown widget key': {
    options: { widgetKey: 'wk_other' },
    error: { kind: 'auth', status: 401, message: /wk_other/, hint: /--widget-key/ },
  },
  'a refused origin': {
    arrange: ({ proxy }) => (proxy.headers = { origin: 'https://shop.example' }),
    error: { kind: 'origin', status: 403, hint: /--origin https:\/\/shop\.example/ },
  },
  'a malformed identity token': {
    options: { identityToken: 'not.a.jwt' },
    error: { kind: 'auth', status: 401, hint: /HS256/ },
  },
  "a site's own page at the address": {
    arrange: answering({ status: 200, body: '<!doctype html>' }),
    error: { kind: 'protocol', status: 200, hint: /path prefix/, url: /\/v1\/visitors$/ },
  },
  'nothing at the address': {
    arrange: answering({ status: 404 }),
    error: { kind: 'protocol', status: 404, hint: /path prefix/ },
  },
  'a malformed conversation id': {
    options: { conversationId: 'no/such id' },
    error: { kind: 'protocol', status: undefined, hint: /conversationId/, url: /^ws:/ },
  },
};

const PASSING: Record<string, Failure> = {
  'a cut request': {
    arrange: answering('drop'),
    error: { kind: 'network', status: undefined, hint: /gateway is running/ },
  },
  "a proxy's 502": {
    arrange: answering({ status: 502, body: 'Bad Gateway' }),
    error: { kind: 'server', status: 502, hint: /behind its proxy/ },
  },
  'a 429': {
    arrange: answering({ status: 429 }),
    error: { kind: 'rate_limit', status: 429, hint: /tries again/ },
  },
  'a socket that is refused': {
    arrange: answering({ status: 200, body: '{"socketToken":"00"}' }),
    error: { kind: 'network', hint: /WebSocket upgrades/, url: /\/socket\/websocket$/ },
  },
};

describe('a failed connection', () => {
  async function fail(t, { options, arrange, error }: Failure) {
    const stage = await Stage.start(t);
    arrange?.(stage);
    const tab = stage.tab(options);
    await assert.rejects(tab.client.connect(), error);
    assert.ok(tab.client.getConnectionError() instanceof AutopilotConnectionError);
    return { stage, tab };
  }

  for (const [cause, failure] of Object.entries(FINAL)) {
    it(`names ${cause}, and is not tried again`, async (t) => {
      const { stage, tab } = await fail(t, failure);
      await stage.pass(60_000);
      assert.deepEqual(tab.all('status'), ['connecting', 'disconnected']);
      assert.deepEqual(tab.all('connectionError'), [{ error: tab.client.getConnectionError() }]);

      stage.proxy.headers = {};
      assert.equal((await stage.connected()).client.getStatus(), 'connected');
    });
  }

  for (const [cause, failure] of Object.entries(PASSING)) {
    it(`names ${cause}, and is tried again`, async (t) => {
      const { stage, tab } = await fail(t, failure);
      await stage.reconnect(tab);
      assert.deepEqual(tab.all('status'), ['connecting', 'connected']);
      assert.equal(tab.client.getConnectionError(), null);
    });
  }

  it('says what to pass where there is no WebSocket', async (t) => {
    const native = Object.getOwnPropertyDescriptor(globalThis, 'WebSocket');
    delete globalThis.WebSocket;
    t.after(() => native && Object.defineProperty(globalThis, 'WebSocket', native));
    const error = { kind: 'protocol', hint: /"ws" package/ };
    const { tab } = await fail(t, { options: { WebSocket: undefined }, error });
    assert.equal(tab.client.getStatus(), 'disconnected');
  });

  for (const form of ['seconds', 'a date']) {
    it(`waits as long as Retry-After says in ${form}, even if asked to connect`, async (t) => {
      const stage = await Stage.start(t);
      const header = form === 'seconds' ? '20' : new Date(Date.now() + 20_000).toUTCString();
      stage.proxy.answers.push({ status: 429, headers: { 'Retry-After': header } });
      const tab = stage.tab();
      await assert.rejects(tab.client.connect(), { kind: 'rate_limit' });
      const connecting = tab.client.connect();
      await stage.pass(18_999);
      assert.equal(tab.client.getConnectionError()?.kind, 'rate_limit');
      await stage.pass(1001);
      await connecting;
    });
  }

  it('gives up on a request that hangs', async (t) => {
    const stage = await Stage.start(t);
    stage.proxy.answers.push('hang');
    const failing = assert.rejects(stage.tab().client.connect(), { kind: 'network' });
    await once(stage.proxy.server, 'request');
    await stage.pass(15_000);
    await failing;
  });

  it("is tried again after a proxy's 404, once the address has been a gateway's", async (t) => {
    const stage = await Stage.start(t);
    const tab = await stage.connected();
    tab.forgetEvents();
    stage.proxy.answers.push({ status: 404 });
    await stage.cut(tab);
    await stage.pass(100);
    assert.equal((await tab.next('connectionError')).error.kind, 'server');
    await stage.pass(250);
    await connected(tab);
  });
});

describe('a connection', () => {
  it('needs an address and a key, and says which is wrong', () => {
    const create = (options) => () => new AutopilotClient(options);
    for (const server of [undefined, '', 'assist.example.com', 'localhost:4400', '/assist']) {
      assert.throws(create({ server, widgetKey: 'wk_1' }), /"server" must be/);
    }
    assert.throws(create({ server: 'https://assist.example.com', widgetKey: ' ' }), /"widgetKey"/);
  });

  it('uses a path prefix, however the address is written', async (t) => {
    const stage = await Stage.start(t, { publicUrl: 'https://example.com/assist' });
    const { host } = new URL(stage.proxy.url);
    await stage.chat(await stage.connected({ server: `http://${host}/assist` }));
    for (const server of [` http://${host}/assist/ `, `ws://${host}/assist`]) {
      const tab = await stage.connected({ server, widgetKey: ' wk_test\n' });
      assert.deepEqual(tab.line.urls, [`ws://${host}/assist/socket/websocket?vsn=2.0.0`]);
      assert.deepEqual(tab.texts, ['Hello', 'Hi']);
    }
    assert.deepEqual(stage.proxy.paths, Array(3).fill('/assist/v1/visitors'));
  });

  it('is made once however often it is asked for, and can be called off', async (t) => {
    const stage = await Stage.start(t);
    const { client, line } = stage.tab();
    const calledOff = client.connect();
    client.disconnect();
    await assert.rejects(calledOff, /disconnect\(\) was called/);
    await Promise.all([client.connect(), client.connect()]);
    await client.connect();
    assert.deepEqual([line.urls.length, stage.proxy.paths.length], [1, 1]);
  });

  it('notices a dead network within 24 s, and comes back', async (t) => {
    const stage = await Stage.start(t);
    const tab = await stage.connected();
    tab.forgetEvents();
    tab.line.deaf = true;
    await stage.pass(24_000);
    assert.equal(tab.client.getStatus(), 'connecting');
    await stage.pass(100);
    await connected(tab);
  });
});
