import { readFileSync } from 'node:fs';
import { expect, onElement, test } from './support/embedding.js';

const DOCS = readFileSync(new URL('../../docs/embedding.md', import.meta.url), 'utf8');

/** The first code block of the docs that holds `words`, pointed at this test's gateway. */
function example(words, { url, widgetKey }) {
  const blocks = [...DOCS.matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) => code);
  return blocks
    .find((code) => code.includes(words))
    .replaceAll('https://assist.example.com', url)
    .replaceAll('wss://assist.example.com', url.replace('http', 'ws'))
    .replaceAll('wk_example', widgetKey);
}

async function chat(widget) {
  await widget.send('Hello');
  await expect(widget.replies).toBeVisible();
}

test.describe('the examples in the docs', () => {
  for (const words of ['data-widget-key', '?widget-key']) {
    test(`a tag with ${words} gives a working chat`, async ({ widget, visit, plainGateway }) => {
      await visit(example(words, plainGateway));
      await widget.part('launcher').click();
      await chat(widget);
      await expect(widget.part('panel')).toContainText('No language model is connected.');
    });
  }

  test('an inline element fills its own box', async ({ page, widget, visit, plainGateway }) => {
    await visit(example('mode="inline"', plainGateway));
    await chat(widget);
    await expect(page.getByRole('region', { name: 'Help desk' })).toBeVisible();
    await expect(widget.part('launcher')).toHaveCount(0);
    const box = await page.locator('appilot-widget').boundingBox();
    expect(await widget.part('panel').boundingBox()).toEqual(box);
  });

  test("a page's own button prefills, and gets the focus back", async ({
    page,
    widget,
    visit,
    plainGateway,
  }) => {
    await visit(example('appilot-ready', plainGateway));
    await expect(widget.part('launcher')).toBeVisible();
    await page.locator('#help').click();
    await expect(widget.part('suggestion')).toHaveText('Where is my parcel?');
    await expect(widget.part('input')).toBeFocused();
    await page.keyboard.type('late');
    await expect(page.getByPlaceholder('Ask us anything')).toHaveValue('About order 1042: late');
    await page.keyboard.press('Escape');
    await expect(widget.part('panel')).toBeHidden();
    await expect(page.locator('#help')).toBeFocused();
  });

  test('tokens and parts restyle it, with readable text', async ({
    widget,
    visit,
    plainGateway,
  }) => {
    await visit(example('--appilot-accent', plainGateway));
    await widget.part('launcher').click();
    await expect(widget.part('launcher')).toHaveCSS('background-color', 'rgb(255, 212, 0)');
    await expect(widget.part('launcher')).toHaveCSS('color', 'lch(0 0 0)');
    await expect(widget.part('input')).toHaveCSS('font-family', 'Georgia, serif');
    await expect(widget.part('input')).toHaveCSS('font-style', 'italic');
  });

  test('the policy is enough, with no violation', async ({
    page,
    widget,
    visit,
    tag,
    plainGateway,
  }) => {
    await page.addInitScript(`window.violations = [];
      addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective))`);
    const policy = example('default-src', plainGateway).replaceAll('\n', ' ');
    await visit(tag(), { 'content-security-policy': policy });
    await widget.part('launcher').click();
    await chat(widget);
    await expect(widget.part('panel')).toHaveCSS('position', 'fixed');
    expect(await page.evaluate('violations')).toEqual([]);
  });
});

test('data attributes set the element up', async ({ page, widget, visit, tag }) => {
  await visit(
    tag(`data-open data-hide-launcher data-theme="dark" data-position="bottom-start"
      data-heading="Concierge" data-greeting="Welcome back"`),
  );
  await expect(page.getByRole('dialog', { name: 'Concierge' })).toContainText('Welcome back');
  await expect(widget.part('launcher')).toHaveCount(0);
  await expect(widget.part('panel')).toHaveCSS('background-color', 'rgb(25, 26, 31)');
  await expect(widget.part('panel')).toHaveCSS('left', '20px');
  await expect(widget.part('input')).not.toBeFocused();
});

test('the theme follows the system unless it is set', async ({ page, widget, visit, tag }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await visit(tag('data-open data-hide-launcher="false"'));
  await expect(widget.part('launcher')).toBeVisible();
  await expect(widget.part('panel')).toHaveCSS('background-color', 'rgb(25, 26, 31)');
  await onElement(page, (element) => element.setAttribute('theme', 'light'));
  await expect(widget.part('panel')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
});

test('the script included twice gives one widget', async ({
  page,
  widget,
  visit,
  tag,
  plainGateway,
}) => {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await visit(tag() + tag() + example('?widget-key', plainGateway));
  await widget.part('launcher').click();
  await chat(widget);
  await expect(page.locator('appilot-widget')).toHaveCount(1);
  expect(errors).toEqual([]);
});

test('properties set before the script has loaded are kept', async ({
  page,
  widget,
  visit,
  plainGateway,
}) => {
  await visit(`<appilot-widget widget-key="${plainGateway.widgetKey}"></appilot-widget>
    <script>
      const element = document.querySelector('appilot-widget');
      Object.assign(element, { open: true, suggestions: ['Early'], strings: { send: 'Senden' } });
    </script>
    <script src="${plainGateway.url}/widget.js"></script>`);
  await expect(page.getByRole('button', { name: 'Senden' })).toBeVisible();
  await widget.part('suggestion').click();
  await expect(widget.sent).toHaveText('Early');
});

test("the page's styles do not reach it", async ({ page, widget, visit, tag }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await visit(tag('data-open'));
  await chat(widget);
  const looks = () =>
    page.locator('appilot-widget [part]').evaluateAll((parts) =>
      parts.map((element) => {
        const { font, color, visibility, textTransform } = getComputedStyle(element);
        return [font, color, visibility, textTransform, element.getBoundingClientRect().toJSON()];
      }),
    );
  const before = await looks();
  await page.addStyleTag({
    content: `html { font-size: 40px }
      appilot-widget { transform: scale(2) }
      * { color: red !important; font: italic 2rem/3 serif !important; letter-spacing: 5px;
          text-transform: uppercase; white-space: pre; visibility: hidden }`,
  });
  expect(await looks()).toEqual(before);
});
