import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { z } from 'zod';
import { collectActions } from '../../../src/registry/collect.js';
import { action, CALL, collectedNames, openPage, openRawPage } from './page.js';

function collectOne(fields) {
  openRawPage({ tools: [['pay_invoice', action('pay_invoice', fields)]] });
  return collectActions().actions[0];
}

function schemaOfBytes(bytes: number) {
  const empty = { type: 'object', description: '' };
  return { ...empty, description: 'x'.repeat(bytes - JSON.stringify(empty).length) };
}

describe('a collected action', () => {
  it('has defaults for what its descriptor leaves out', async () => {
    const { title, schema, readOnly, priority, summary, check } = collectOne({});
    assert.deepEqual([title, schema, readOnly, priority], ['Pay invoice', undefined, false, 0]);
    assert.equal(summary({}), undefined);
    assert.deepEqual(await check({ id: 1 }), { value: { id: 1 } });
  });

  it('is read-only for a hint of exactly true', () => {
    assert.equal(collectOne({ annotations: { readOnlyHint: true } }).readOnly, true);
    for (const annotations of [null, true, {}, { readOnlyHint: 'true' }, { readOnlyHint: 1 }]) {
      assert.equal(collectOne({ annotations }).readOnly, false);
    }
  });

  it('calls its functions as methods of the descriptor', () => {
    const collected = collectOne({
      currency: 'EUR',
      summary({ amount }) {
        return `Pay ${amount} ${this.currency}`;
      },
      execute(args, options) {
        return [this.currency, args, options];
      },
    });
    assert.equal(collected.summary({ amount: 5 }), 'Pay 5 EUR');
    assert.deepEqual(collected.execute({ amount: 5 }, CALL), ['EUR', { amount: 5 }, CALL]);
  });

  it('has no summary if that throws or is not text', (t) => {
    t.mock.method(console, 'warn', () => {});
    assert.equal(collectOne({ summary: ({ a }) => a.b }).summary({}), undefined);
    assert.equal(collectOne({ summary: () => ({}) }).summary({}), undefined);
  });

  it('keeps the schema that it was read with, while the next reading sees a change', () => {
    const inputSchema = { type: 'object', required: ['id'] };
    const earlier = collectOne({ inputSchema });
    inputSchema.required.push('amount');
    assert.deepEqual(earlier.schema.required, ['id']);
    assert.deepEqual(collectActions().actions[0].schema.required, ['id', 'amount']);
  });
});

describe('a Standard Schema', () => {
  const inputSchema = z.object({
    stay: z.object({ nights: z.number().refine(async (count) => count < 8, 'At most a week') }),
    note: z.string().trim().default('none'),
  });

  it('is offered by its input side, and gives the handler its output', async () => {
    const { schema, check } = collectOne({ inputSchema });
    assert.deepEqual(schema.required, ['stay']);
    assert.deepEqual(await check({ stay: { nights: 2 } }), {
      value: { stay: { nights: 2 }, note: 'none' },
    });
  });

  it('says where and why its own checks fail', async () => {
    const outcome = await collectOne({ inputSchema }).check({ stay: { nights: 9 } });
    assert.deepEqual(outcome, { problem: 'stay.nights: At most a week' });
  });

  it('may be a function, is exported once, and may throw in its check', async (t) => {
    const input = t.mock.fn(() => ({ type: 'object' }));
    const standard = { jsonSchema: { input }, validate: () => assert.fail('No stock list.') };
    const { check } = collectOne({
      inputSchema: Object.assign(() => {}, { '~standard': standard }),
    });
    collectActions();
    assert.equal(input.mock.callCount(), 1);
    assert.deepEqual(await check({}), { problem: 'No stock list.' });
  });
});

describe('collectActions', () => {
  const circular: any = { type: 'object' };
  circular.properties = { self: circular };
  const deep = JSON.parse(`${'{"type":"object","not":'.repeat(25)}{}${'}'.repeat(25)}`);
  const throwing = (thrown) =>
    Object.defineProperty(action('bad'), 'description', {
      get() {
        throw thrown;
      },
    });

  const unfit = {
    'is null': [null, /must be an object/],
    'has no handler': [action('bad', { execute: undefined }), /"execute"/],
    'is under another name': [action('other'), /"name" must be the key/],
    'has a getter that throws': [throwing(new Error('Not loaded.')), /^Not loaded\.$/],
    'throws what has no text': [throwing(Object.create(null)), /cannot be shown/],
    'has a circular schema': [action('bad', { inputSchema: circular }), /is not JSON/],
    'has too deep a schema': [action('bad', { inputSchema: deep }), /at most 24 deep/],
    'has too big a schema': [action('bad', { inputSchema: schemaOfBytes(16_385) }), /16384 bytes/],
  };
  for (const [fault, [entry, reason]] of Object.entries(unfit)) {
    it(`drops alone an entry that ${fault}`, () => {
      const largest = action('last', { inputSchema: schemaOfBytes(16_384) });
      openRawPage({ tools: Object.entries({ first: action('first'), bad: entry, last: largest }) });
      const [drop, ...others] = collectActions().dropped;
      assert.deepEqual([collectedNames(), drop.name, others], [['first', 'last'], 'bad', []]);
      assert.match(drop.reason, reason);
    });
  }

  it('leaves the cut to 16 to the gateway', () => {
    const names = Array.from({ length: 20 }, (_, at) => `action_${at}`);
    openRawPage({ tools: names.map((name, priority) => [name, action(name, { priority })]) });
    assert.deepEqual(collectedNames(), names);
  });

  it('drops the last by priority when all would not fit in one offer', () => {
    const inputSchema = schemaOfBytes(16_000);
    const large = ['a', 'b', 'c', 'd'].map((name) => action(name, { inputSchema }));
    const all = [...large, action('urgent', { inputSchema, priority: 1 }), action('small')];
    openRawPage({ tools: all.map((descriptor) => [descriptor.name, descriptor]) });
    assert.deepEqual(collectedNames(), ['a', 'b', 'c', 'urgent', 'small']);
    assert.equal(collectActions().dropped[0].name, 'd');
  });

  it('finds a registry made later, makes none, and says when one is misshapen', () => {
    const page = openPage();
    assert.deepEqual(collectActions(), { actions: [], dropped: [] });
    assert.equal(page.__APPILOT_WEBMCP__, undefined);
    page.__APPILOT_WEBMCP__ = { tools: { pay: action('pay') } };
    assert.deepEqual(collectActions().dropped, [
      { name: '__APPILOT_WEBMCP__.tools', reason: '"tools" must be a Map.' },
    ]);
  });

  it('accounts for every entry, whatever it holds', () => {
    const anything = fc.anything({ withBigInt: true, withMap: true, withNullPrototype: true });
    const field = fc.constantFrom('name', 'description', 'inputSchema', 'annotations', 'title');
    const spoiled = fc.dictionary(field, anything).map((fields) => action('odd', fields));
    const entry = fc.tuple(fc.oneof(fc.constant('odd'), anything), fc.oneof(spoiled, anything));

    const accountsForAll = fc.property(fc.array(entry), (entries) => {
      const { tools } = openRawPage({ tools: [...entries, ['good', action('good')]] });
      const { actions, dropped } = collectActions();
      assert.equal(actions.length + dropped.length, tools.size);
      assert.equal(actions.at(-1).name, 'good');
      assert.ok(dropped.every(({ name, reason }) => typeof name === 'string' && reason !== ''));
    });
    fc.assert(accountsForAll, { seed: 1, numRuns: 200 });
  });
});
