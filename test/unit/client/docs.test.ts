import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { AutopilotClient } from '../../../src/client/index.js';
import { EVENT_NAMES } from '../../support/client-events.js';
import { Stage } from '../../support/client-stage.js';

const manual = readFileSync(new URL('../../../docs/client.md', import.meta.url), 'utf8');
const CLIENT = new URL('../../../src/client/index.ts', import.meta.url).href;

function importExamples() {
  const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
  const code = examples.join('\n').replace('appilot/client', CLIENT);
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
}

describe('docs/client.md', () => {
  it('lists every event and every method', () => {
    const listed = [...manual.split('## Events')[1].matchAll(/^\| `(\w+)`/gm)];
    assert.deepEqual(listed.map(([, name]) => name).sort(), [...EVENT_NAMES].sort());

    const methods = Object.getOwnPropertyNames(AutopilotClient.prototype);
    const missing = methods.filter((name) => !manual.includes(`\`${name}(`));
    assert.deepEqual(missing, ['constructor']);
  });

  it('has examples that work', async (t) => {
    const { startChat, openOrder } = await importExamples();
    const stage = await Stage.start(t);
    Object.assign(globalThis, { confirm: () => true });
    const cart = { items: [] };
    const client = await startChat(stage.tab().options, cart);
    t.after(() => client.disconnect());

    (await stage.step()).call(['add_to_cart', { sku: 'MUG' }]);
    const added = await stage.step();
    assert.deepEqual(added.results, [{ status: 'success', content: '{"items":1}' }]);
    assert.deepEqual(added.request.context, { cart: ['MUG'] });

    let arrive;
    const loadOrder = () => new Promise((resolve) => (arrive = resolve));
    const handler = () => openOrder(client, loadOrder);
    client.registerFunction({ name: 'open', description: 'Opens.', sensitive: false, handler });
    added.reply();
    await client.sendMessage('Open my order.');
    (await stage.step()).call('open');
    await new Promise((resolve) => client.once('functionSuccess', resolve));
    arrive({ id: 7 });
    assert.deepEqual((await stage.step()).request.context.order, { id: 7 });
  });
});
