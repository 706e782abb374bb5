import assert from 'node:assert/strict';
import { beforeEach, describe, it } from 'node:test';
import { z } from 'zod';
import * as mini from 'zod/mini';
import { collectActions, collectContexts } from '../../../src/registry/collect.js';
import {
  onClientToolsChange,
  registerContext,
  registerTool,
  unregisterClientTool,
} from '../../../src/registry/index.js';
import { action, collectedNames, openPage } from './page.js';

let page;
beforeEach(() => {
  page = openPage();
});

describe('registerTool', () => {
  it('puts the descriptor in the global registry until it is unregistered', () => {
    const descriptor = action('pay');
    const { unregister } = registerTool(descriptor);
    assert.deepEqual(page.__APPILOT_WEBMCP__, {
      version: 1,
      tools: new Map([['pay', descriptor]]),
      listeners: new Set(),
    });
    unregister();
    assert.deepEqual(collectedNames(), []);
  });

  it("lets the latest win, in the earlier one's place, and disarms the earlier handle", () => {
    const earlier = registerTool(action('pay'));
    registerTool(action('list'));
    const later = registerTool(action('pay', { description: 'Newer.' }));
    earlier.unregister();
    assert.deepEqual(collectedNames(), ['pay', 'list']);
    assert.equal(collectActions().actions[0].description, 'Newer.');
    later.unregister();
    assert.deepEqual(collectedNames(), ['list']);
  });

  it('tells two registrations of the same object apart', () => {
    const descriptor = action('pay');
    const earlier = registerTool(descriptor);
    registerTool(descriptor);
    earlier.unregister();
    assert.deepEqual(collectedNames(), ['pay']);
  });

  it('leaves alone an entry that the page wrote over its own', () => {
    const handle = registerTool(action('pay'));
    page.__APPILOT_WEBMCP__.tools.set('pay', action('pay'));
    handle.unregister();
    assert.deepEqual(collectedNames(), ['pay']);
    unregisterClientTool('pay');
    assert.deepEqual(collectedNames(), []);
  });

  it('adopts a registry that exists, and fills in what it lacks', () => {
    const existing = { version: 1, tools: new Map([['raw', action('raw')]]) };
    page.__APPILOT_WEBMCP__ = existing;
    registerTool(action('pay'));
    assert.equal(page.__APPILOT_WEBMCP__, existing);
    assert.deepEqual([...existing.tools.keys()], ['raw', 'pay']);
  });

  it('takes a name of 64 characters and a description of 600, however they are encoded', () => {
    registerTool(action('a'.repeat(64), { description: '🚆'.repeat(600) }));
    assert.equal(collectedNames().length, 1);
  });

  const badFields = {
    name: [undefined, '', 'Pay', '1st', 'pay-now', 'pay\n', 'a'.repeat(65), ['pay']],
    description: [undefined, ' ', 7, 'x'.repeat(601)],
    execute: [undefined, 'pay()'],
    summary: ['Pays.'],
    title: [7],
    priority: ['1', NaN, Infinity],
    inputSchema: [
      {},
      'object',
      { type: 'array' },
      z.string(),
      z.object({ when: z.date() }),
      mini.object({}),
    ],
  };
  for (const [field, values] of Object.entries(badFields)) {
    it(`throws a TypeError that names a bad ${field}, and keeps the earlier action`, () => {
      registerTool(action('pay'));
      for (const value of values) {
        const error = { name: 'TypeError', message: new RegExp(`^"${field}"`) };
        assert.throws(() => registerTool(action('pay', { [field]: value })), error);
      }
      assert.deepEqual(collectedNames(), ['pay']);
    });
  }

  it('does nothing on a server, and says nothing', (t) => {
    const warn = t.mock.method(console, 'warn');
    delete (globalThis as any).window;
    registerTool(action('pay'));
    registerContext('cart', () => 1).unregister();
    onClientToolsChange(() => {})();
    unregisterClientTool('other');
    assert.deepEqual(collectActions(), { actions: [], dropped: [] });
    assert.equal(warn.mock.callCount(), 0);
  });
});

describe('onClientToolsChange', () => {
  it('calls with no arguments after each real change, until unsubscribed', () => {
    const seen = [];
    const unsubscribe = onClientToolsChange((...args) => seen.push([collectedNames(), ...args]));
    const handle = registerTool(action('pay'));
    handle.unregister();
    handle.unregister();
    unregisterClientTool('pay');
    registerTool(action('list'));
    unregisterClientTool('list');
    unsubscribe();
    registerTool(action('pay'));
    assert.deepEqual(seen, [[['pay']], [[]], [['list']], [[]]]);
  });

  it('reports a listener that throws, and calls the others', (t) => {
    const report = t.mock.method(console, 'error', () => {});
    const listener = t.mock.fn();
    onClientToolsChange(() => assert.fail('broken'));
    onClientToolsChange(listener);
    registerTool(action('pay'));
    assert.equal(listener.mock.callCount(), 1);
    assert.equal(report.mock.calls[0].arguments[1].message, 'broken');
  });
});

describe('registerContext', () => {
  it('holds one getter for a key, which only its own handle removes', () => {
    const earlier = registerContext('cart', () => 'earlier');
    const later = registerContext('cart', () => 'later');
    earlier.unregister();
    assert.deepEqual(collectContexts().values, { cart: 'later' });
    later.unregister();
    assert.deepEqual(collectContexts().values, {});
  });

  it('names a bad key or getter', () => {
    assert.throws(() => registerContext('', () => 1), { name: 'TypeError', message: /"key"/ });
    assert.throws(() => registerContext('cart', [] as any), { message: /"getter"/ });
  });
});
