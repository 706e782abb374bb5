import { test as base } from '@playwright/test';
import { GatewayProcess } from './gateway.js';
import { startModel } from './model.js';
import { actionsScript, startSite } from './site.js';
import { Widget } from './widget.js';

interface Fixtures {
  model: Awaited<ReturnType<typeof startModel>>;
  /** Running, and connected to `model`. */
  gateway: GatewayProcess;
  site: Awaited<ReturnType<typeof startSite>>;
  widget: Widget;
  /** Serves a plain page with the script tag and these actions, and returns its address. */
  hostPage(path: string, actions?: string, body?: string): string;
}

export const test = base.extend<Fixtures>({
  async model({}, use) {
    const model = await startModel();
    await use(model);
    model.close();
  },
  async gateway({ model }, use) {
    const gateway = new GatewayProcess();
    await gateway.start(model.flags);
    await use(gateway);
    await gateway.dispose();
  },
  async site({}, use) {
    const site = await startSite();
    await use(site);
    site.close();
  },
  async widget({ page }, use) {
    await use(new Widget(page));
  },
  async hostPage({ site, gateway }, use) {
    await use((path, actions = '', body = '') =>
      site.page(path, `${body}<script>${actionsScript(actions)}</script>${gateway.tag()}`),
    );
  },
});

export { expect } from '@playwright/test';
