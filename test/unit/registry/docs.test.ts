import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { collectActions, collectContexts } from '../../../src/registry/collect.js';
import { CALL, openPage } from './page.js';

const manual = readFileSync(new URL('../../../docs/client-actions.md', import.meta.url), 'utf8');
const MODULES = {
  appilot: new URL('../../../src/registry/index.ts', import.meta.url).href,
  zod: import.meta.resolve('zod'),
};

const collected = (wanted: string) => collectActions().actions.find(({ name }) => name === wanted);

describe('the examples in docs/client-actions.md', () => {
  let page;

  before(async () => {
    page = openPage({ cart: { items: [{ name: 'Tea', price: 4 }], total: 4 } });
    for (const [, example] of manual.matchAll(/^```js\n(.*?)^```/gms)) {
      const code = example.replace(/from '(\w+)'/g, (_, name) => `from '${MODULES[name]}'`);
      await import(`data:text/javascript,${encodeURIComponent(code)}`);
    }
  });

  it('all register, and ask before they change anything', () => {
    const { actions, dropped } = collectActions();
    assert.deepEqual(dropped, []);
    assert.deepEqual(Object.fromEntries(actions.map(({ name, readOnly }) => [name, readOnly])), {
      cancel_booking: false,
      extend_stay: false,
      open_invoices: true,
      get_opening_hours: true,
    });
    assert.deepEqual(collectContexts(), {
      values: { cart: { items: ['Tea'], total: 4 } },
      failures: [],
    });
  });

  it("send the call's id as an idempotency key, and throw on a refusal", async (t) => {
    const fetch = t.mock.method(globalThis, 'fetch', async () => new Response('', { status: 409 }));
    const cancelling = collected('cancel_booking').execute({ id: 'B-7' }, CALL);
    await assert.rejects(cancelling as Promise<unknown>, /409/);
    const [url, { headers }] = fetch.mock.calls[0].arguments;
    assert.deepEqual([url, headers['Idempotency-Key']], ['/api/bookings/B-7/cancel', 'call_1']);
  });

  it("fill in a zod schema's default", async () => {
    const { check, summary } = collected('extend_stay');
    const { value } = (await check({ id: 'B-7' })) as any;
    assert.equal(summary(value), 'Add 1 night(s) to booking B-7.');
  });

  it('navigate, and return at once', () => {
    assert.equal(collected('open_invoices').execute({}, CALL), 'Opening the invoices.');
    assert.equal(page.location.href, '/invoices');
  });
});
