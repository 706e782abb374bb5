// For the tests of the tag and the element: a gateway in this process, with the offline model.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { SignJWT } from 'jose';
import { createGateway, type Gateway, type GatewayOptions } from '../../../src/gateway/index.js';
import { test as base } from './fixtures.js';
import { IDENTITY_SECRET, WIDGET_KEY } from './gateway.js';

interface Fixtures {
  startGateway(options?: GatewayOptions): Promise<Gateway>;
  plainGateway: Gateway;
  tag(attributes?: string): string;
  /** Goes to a page with this body. */
  visit(body: string, headers?: Record<string, string>): Promise<unknown>;
}

export const test = base.extend<Fixtures>({
  async startGateway({}, use) {
    const data = mkdtempSync(join(tmpdir(), 'appilot-embedding-'));
    const settings = { data, port: 0, widgetKey: WIDGET_KEY, identitySecret: IDENTITY_SECRET };
    let gateway: Gateway;
    await use(async (options) => {
      gateway = await createGateway({ ...settings, logLevel: 'silent', ...options });
      return gateway;
    });
    await gateway?.close();
    rmSync(data, { recursive: true });
  },
  async plainGateway({ startGateway }, use) {
    await use(await startGateway());
  },
  async tag({ plainGateway }, use) {
    await use((attributes = '') => scriptTag(plainGateway, attributes));
  },
  async visit({ page, site }, use) {
    await use((body, headers) => page.goto(site.page('/', body, { headers })));
  },
});

export function scriptTag({ url, widgetKey }, attributes = '') {
  return `<script async src="${url}/widget.js" data-widget-key="${widgetKey}" ${attributes}></script>`;
}

export const tokenOf = (user) =>
  new SignJWT({ sub: user })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('1h')
    .sign(new TextEncoder().encode(IDENTITY_SECRET));

/** The first code block of a page of the docs that holds `words`, pointed at this gateway. */
export function docsExample(file: string, words: string, { url, widgetKey }) {
  const docs = readFileSync(new URL(`../../../docs/${file}`, import.meta.url), 'utf8');
  const blocks = [...docs.matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) => code);
  return blocks
    .find((code) => code.includes(words))
    .replaceAll('https://assist.example.com', url)
    .replaceAll('wss://assist.example.com', url.replace('http', 'ws'))
    .replaceAll('wk_example', widgetKey);
}

/** Runs `use` in the page, on the element, once that is defined. */
export async function onElement(page: Page, use, argument?) {
  await page.evaluate(`customElements.whenDefined('appilot-widget').then(() => {})`);
  return page.locator('appilot-widget').evaluate(use, argument);
}

export { expect } from '@playwright/test';
