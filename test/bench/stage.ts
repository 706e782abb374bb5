// A browser, a site, the built gateway and a paced model: what the measures of pages share.
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Browser, type CDPSession, type Page } from 'playwright';
import { launchOptions } from '../../scripts/browser.mjs';
import { localServer } from '../e2e/support/local-server.js';
import type { Contender } from './contenders.js';
import { fromBench, MeasuredServer } from './measured-server.js';
import { PacedModel } from './paced-model.js';
import { LAST_WORDS } from './workload.js';

export const CHUNKS_A_SECOND = 500;
/** Work that trails a change, such as highlighting, belongs to its cost. */
export const TRAILING_MS = 400;

/** Some peers call their makers' servers. No name resolves, so nothing leaves the machine. */
export const BROWSER_OPTIONS = launchOptions(
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
);

export class Visit {
  constructor(
    readonly page: Page,
    readonly contender: Contender,
    readonly devtools: CDPSession,
  ) {}

  async metrics(): Promise<Record<string, number>> {
    const { metrics } = await this.devtools.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  }

  /** What the work adds to each of the page's metrics. `cpu` is its main thread's milliseconds. */
  async costOf(work: () => Promise<unknown>) {
    const before = await this.metrics();
    await work();
    await sleep(TRAILING_MS);
    const after = Object.entries(await this.metrics());
    const added = Object.fromEntries(after.map(([name, value]) => [name, value - before[name]]));
    return { ...added, cpu: added.TaskDuration * 1000 } as Record<string, number>;
  }

  async send() {
    await this.page.evaluate(`{ ${this.contender.send}; undefined }`);
  }

  async shows(words = LAST_WORDS) {
    const isShown = `${this.contender.log}?.textContent.includes(${JSON.stringify(words)})`;
    for (let asked = 0; !(await this.page.evaluate(isShown)); asked++) {
      if (asked > 300) throw new Error(`${this.contender.name} did not show "${words}".`);
      await sleep(100);
    }
  }

  close() {
    return this.page.context().close();
  }
}

export class Stage {
  browser: Browser;
  model: PacedModel;
  gateway: MeasuredServer;
  #site: Awaited<ReturnType<typeof localServer>>;
  #body = '';

  static async start() {
    const stage = new Stage();
    stage.model = await PacedModel.start();
    stage.gateway = await MeasuredServer.gateway(stage.model.flags);
    stage.browser = await chromium.launch(BROWSER_OPTIONS);
    stage.#site = await localServer(async ({ url }, response) => {
      const type = url === '/' ? 'html' : url.endsWith('.css') ? 'css' : 'javascript';
      const content = url === '/' ? stage.#body : await readFile(fromBench(url)).catch(() => null);
      response.writeHead(content ? 200 : 404, { 'Content-Type': `text/${type}; charset=utf-8` });
      response.end(content);
    });
    return stage;
  }

  /** Loads a contender's page in a new profile, unless given a page, and lets it come to rest. */
  async visit(contender: Contender, given?: Page) {
    const addresses = { gateway: this.gateway.url, model: this.model.server.url };
    this.#body = `<!doctype html><title>Shop</title><h1>Shop</h1>${contender.body(addresses)}`;
    const page = given ?? (await this.newPage());
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    await page.goto(this.#site.url);
    await page.locator(contender.ready).first().waitFor({ state: 'attached' });
    await sleep(TRAILING_MS);
    return new Visit(page, contender, devtools);
  }

  async newPage() {
    const context = await this.browser.newContext({ viewport: { width: 1280, height: 800 } });
    return context.newPage();
  }

  /** Sends a message and waits for the whole answer. Resolves to when each chunk left the model. */
  async answer(visit: Visit, text: string, rate = CHUNKS_A_SECOND) {
    this.model.play(text, rate);
    await visit.send();
    const sentAt = await this.model.answers.next();
    await visit.shows();
    return sentAt;
  }

  async stop() {
    await this.browser.close();
    await this.gateway.stop();
    this.model.server.close();
    this.#site.close();
  }
}
