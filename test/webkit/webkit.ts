// WebKitGTK, through its own WebDriver: Playwright drives only a WebKit that it has patched.
import { Builder, type WebElement } from 'selenium-webdriver';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

const WAIT_MS = 30_000;

/** Runs in the page. As text, since the loader of this file would add its helpers to a function. */
const FIND_LAST = `
  const within = (root) => [...root.querySelectorAll('*')].flatMap((element) =>
    [element, ...(element.shadowRoot ? within(element.shadowRoot) : [])]);
  const [selector, text] = arguments;
  return within(document).findLast((element) =>
    element.matches(selector) && !element.disabled && element.checkVisibility() &&
    (element.innerText ?? '').includes(text));`;

export async function startWebKit() {
  const port = await findFreePort();
  const service = new DriverService('WebKitWebDriver', {
    port,
    loopback: true,
    args: [`--port=${port}`],
  });
  const driver = await new Builder()
    .usingServer(await service.start())
    .withCapabilities({ browserName: 'MiniBrowser' })
    .build();

  const look = (selector: string, text = '') =>
    driver.executeScript<WebElement>(FIND_LAST, selector, text);
  /** Waits for a shown, enabled element with that text, in any shadow root. */
  const find = (selector: string, text = '') =>
    driver.wait(() => look(selector, text), WAIT_MS, `No ${selector} shows "${text}".`);

  return {
    driver,
    find,
    part: (name: string, text?: string) => find(`[part~="${name}"]`, text),
    idle: () =>
      driver.wait(async () => !(await look('[part~="stop"]')), WAIT_MS, 'The turn did not end.'),
    async close() {
      await driver.quit();
      await service.kill();
    },
  };
}
