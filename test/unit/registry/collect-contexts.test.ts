import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { collectContexts } from '../../../src/registry/collect.js';
import { openRawPage } from './page.js';

const nested = (depth: number) => JSON.parse(`${'['.repeat(depth)}1${']'.repeat(depth)}`);

describe('collectContexts', () => {
  it('gives a fresh copy of each value, as JSON would carry it', () => {
    const cart = { items: ['tea'], since: new Date(0), total: NaN, clear() {} };
    openRawPage({ contexts: Object.entries({ cart: () => cart, row: () => undefined }) });
    const earlier = collectContexts();
    cart.items.push('milk');

    assert.deepEqual(earlier, {
      values: { cart: { items: ['tea'], since: '1970-01-01T00:00:00.000Z', total: null } },
      failures: [],
    });
    assert.deepEqual((collectContexts().values.cart as any).items, ['tea', 'milk']);
  });

  const unfit: [string, string, unknown, RegExp][] = [
    ['a getter that throws', 'cart', () => assert.fail('No cart yet.'), /^No cart yet\.$/],
    ['a value in place of a getter', 'cart', {}, /must be a function/],
    ['an async getter', 'cart', async () => 1, /not a promise/],
    ['a value that JSON cannot hold', 'cart', () => 1n, /BigInt/],
    ['too deep a value', 'cart', () => nested(10), /deeper than 10/],
    ['too big a value', 'cart', () => 'x'.repeat(65_536), /limit is 65536/],
    ['a value that would overfill the context', 'cart', () => 'x'.repeat(40_000), /has room for/],
    ['a key that reaches a prototype', '__proto__', () => ({ admin: true }), /prototype/],
    ["the widget's own key", 'page', () => 1, /the widget fills/],
  ];
  for (const [fault, key, getter, reason] of unfit) {
    it(`leaves out ${fault}, alone`, () => {
      const [first, last] = ['x'.repeat(30_000), nested(9)];
      openRawPage({
        contexts: Object.entries({ first: () => first, [key]: getter, last: () => last }),
      });
      const { values, failures } = collectContexts();
      assert.deepEqual(values, { first, last });
      assert.deepEqual([failures.length, failures[0].key], [1, key]);
      assert.match(failures[0].reason, reason);
    });
  }
});
