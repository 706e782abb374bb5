// The main journeys in WebKitGTK. It leaves screenshots in test-results/webkit.
import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { Key } from 'selenium-webdriver';
import { GatewayProcess } from '../e2e/support/gateway.js';
import { startModel } from '../e2e/support/model.js';
import { actionsScript, startSite } from '../e2e/support/site.js';
import { startWebKit } from './webkit.js';

const SCREENSHOTS = join(import.meta.dirname, '../../test-results/webkit');
const SIZE = { question: 'Which size?', kind: 'single', options: ['Small', 'Large'] };
const SHOP = `
  action('pay', ({ amount }) => ({ paid: amount }), {
    summary: ({ amount }) => 'Pay ' + amount + ' euros.',
    inputSchema: { type: 'object', properties: { amount: { type: 'number', title: 'Amount' } } },
  });
  action('open_receipt', () => { location.href = '/receipt'; return { left: true }; }, readOnly);`;
const RECEIPT = `action('read_receipt', () => ({ number: 'R-1' }), readOnly);`;

describe('one conversation in WebKitGTK', { timeout: 300_000 }, () => {
  const gateway = new GatewayProcess();
  let model, site, webkit: Awaited<ReturnType<typeof startWebKit>>;

  const click = async (name: string) => (await webkit.part(name)).click();
  const send = async (text: string) => (await webkit.part('input')).sendKeys(text, Key.ENTER);

  async function screenshot(name: string) {
    await mkdir(SCREENSHOTS, { recursive: true });
    // A screenshot is of the last frame painted, which can be behind the DOM.
    await webkit.driver.executeAsyncScript(
      'requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0])))',
    );
    const image = await webkit.driver.takeScreenshot();
    await writeFile(join(SCREENSHOTS, `${name}.png`), image, 'base64');
  }

  async function finish(step, reply: string) {
    step.reply(reply);
    await webkit.part('assistant-message', reply);
    await webkit.idle();
  }

  before(async () => {
    [model, site, webkit] = await Promise.all([startModel(), startSite(), startWebKit()]);
    await gateway.start(model.flags);
    const page = (path, actions) =>
      site.page(path, `<h1>Shop</h1><script>${actionsScript(actions)}</script>${gateway.tag()}`);
    page('/receipt', RECEIPT);
    await webkit.driver.manage().window().setRect({ width: 1100, height: 900 });
    await webkit.driver.get(page('/', SHOP));
    await click('launcher');
  });

  after(async () => {
    await gateway.dispose();
    model?.close();
    site?.close();
    await webkit?.close();
  });

  it('streams Markdown, through a reload', async () => {
    await send('Do you ship abroad?');
    const step = await model.step();
    step.stream('We ship **worldwide**:\n\n- by air\n');
    await webkit.find('strong', 'worldwide');
    await webkit.driver.navigate().refresh();
    step.stream('- by sea\n\n```js\nconst days = 3;\n```\n\n');
    await webkit.find('li', 'by air');
    await webkit.find('pre', 'const days');
    await finish(step, 'That is all.');
  });

  it('asks a question', async () => {
    await send('I want a shirt.');
    (await model.step()).call(['ask_user', { prompts: [SIZE] }]);
    const option = await webkit.find('[part~="question"] :is(button, label)', 'Large');
    await screenshot('question');
    await option.click();
    const step = await model.step();
    assert.match(step.results.at(-1), /"answer":"Large"/);
    await finish(step, 'Large it is.');
  });

  it('runs nothing on Deny, and runs once on Allow after a reload', async () => {
    await send('Pay for it.');
    (await model.step()).call(['pay', { amount: 42 }], ['pay', { amount: 7 }]);
    await webkit.part('dock', 'Pay 42 euros.');
    await click('deny');
    await webkit.part('dock', 'Pay 7 euros.');
    await webkit.driver.navigate().refresh();
    await webkit.part('allow');
    await screenshot('dock');
    assert.deepEqual(site.ran, []);
    await click('allow');

    const step = await model.step();
    assert.match(step.results.at(-2), /denied/);
    assert.equal(step.results.at(-1), '{"paid":7}');
    assert.deepEqual(site.ran, ['pay']);
    await finish(step, 'Paid in full.');
  });

  it('carries a turn through a full page load', async () => {
    await send('Show the receipt.');
    (await model.step()).call('open_receipt');
    const arrived = await model.step();
    assert.deepEqual(arrived.actions, ['read_receipt']);
    assert.match(arrived.text, /"path":"\/receipt"/);
    arrived.call('read_receipt');
    await finish(await model.step(), 'It is number R-1.');
    assert.deepEqual(site.ran, ['pay', 'open_receipt', 'read_receipt']);
    await screenshot('finished');
  });
});
