// What a visitor can see and hear of the widget, and the keys and keyboards that they use.
import { expect, type Locator, type Page } from '@playwright/test';

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

export const paragraphs = (count: number) => 'A paragraph.\n\n'.repeat(count);

/** Resolves once scrolls and resizes have been heard of, and drawn. */
export const settle = (page: Page) =>
  page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');

/** Whether the element's top and bottom edges are both on the screen, unclipped and uncovered. */
function isInSight(element: Element) {
  const { left, top, bottom, width } = element.getBoundingClientRect();
  const root = element.getRootNode() as ShadowRoot;
  const { offsetTop, height } = visualViewport;
  return [top + 2, bottom - 2].every(
    (y) =>
      y >= offsetTop &&
      y <= offsetTop + height &&
      element.contains(root.elementFromPoint(left + width / 2, y)),
  );
}

export async function expectInSight(...elements: Locator[]) {
  for (const element of elements) {
    await expect.poll(() => element.evaluate(isInSight), `${element} in sight`).toBe(true);
  }
}

/** Presses the key until the control has the focus, which must then be in sight. */
export async function tabTo(control: Locator, key: 'Tab' | 'Shift+Tab' = 'Tab') {
  await expect(control).toBeEnabled();
  const isFocused = () => control.evaluate((element) => element.matches(':focus'));
  for (let left = 30; left > 0 && !(await isFocused()); left--) {
    await control.page().keyboard.press(key);
  }
  await expect(control).toBeFocused();
  await expectInSight(control);
}

/**
 * A phone's keyboard leaves the layout alone, shrinks the visual viewport and may pan it. DevTools
 * can do that only along with a pinch, so the page is given these two numbers instead.
 */
export function raiseKeyboard(page: Page, visible: { height: number; offsetTop: number }) {
  return page.evaluate((visible) => {
    for (const [name, value] of Object.entries(visible)) {
      Object.defineProperty(visualViewport, name, { value, configurable: true });
    }
    visualViewport.dispatchEvent(new Event('resize'));
  }, visible);
}

/** Records what is added to live regions. Some screen readers hear none outside a modal dialog. */
export async function listen(panel: Locator) {
  const heard = await panel.evaluateHandle((panel) => {
    const lines: string[] = [];
    const root = panel.getRootNode() as ShadowRoot;
    const live = '[aria-live], [role=log], [role=alert], [role=status]';
    new MutationObserver((records) => {
      const modal = root.querySelector('[aria-modal]:not([hidden])');
      for (const { target, addedNodes, type } of records) {
        const region = (target instanceof Element ? target : target.parentElement)?.closest(live);
        if (!region?.checkVisibility() || region.ariaLive === 'off') continue;
        if (modal && !modal.contains(region)) continue;
        const nodes = type === 'childList' ? [...addedNodes] : [target];
        lines.push(...nodes.map((node) => node.textContent.replace(/\s+/g, ' ').trim()));
      }
    }).observe(root, { subtree: true, childList: true, characterData: true });
    return lines;
  });
  return () => heard.jsonValue();
}
