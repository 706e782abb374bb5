import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './gallery.js';
import { expectInSight, tabTo } from './senses.js';
import { BOOKING, QUESTIONS, shop, test } from './states.js';

function isMoving(widget) {
  const roots = [widget.shadowRoot, widget.shadowRoot.querySelector('appilot-panel')?.shadowRoot];
  return roots.some((root) => root?.getAnimations().length > 0);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in any ${colorScheme} state, and with reduced motion nothing moves`, async ({
    page,
    walkStates,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    // The page has no frames, so axe needs no second page to gather its results in.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({
      resultTypes: ['violations', 'incomplete'],
      rules: { 'target-size': { enabled: true } },
    });
    await walkStates(async (state) => {
      const { violations, incomplete } = await axe.analyze();
      expect(JSON.stringify(incomplete), state).not.toContain('Unable to determine contrast');
      const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
      expect.soft(found, state).toEqual([]);
      expect.soft(await page.locator('appilot-widget').evaluate(isMoving), state).toBe(false);
    });
  });
}

const SCREENS = {
  'on a desktop': { viewport: { width: 1280, height: 720 } },
  'at 400% zoom in forced colours': {
    viewport: { width: 320, height: 256 },
    forcedColors: 'active',
  },
} as const;

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`the keyboard alone does a whole journey ${name}, with the focus in sight`, async ({
    page,
    site,
    visit,
    tag,
    model,
    visitor,
  }) => {
    const { keyboard } = page;
    const focused = visitor.part('panel').locator(':focus');
    async function press(control, key?) {
      await tabTo(control, key);
      await expect(control).not.toHaveCSS('outline-style', 'none');
      await keyboard.press('Enter');
    }
    async function send(text) {
      await tabTo(visitor.part('input'));
      await keyboard.type(`${text}\n`);
      return model.step();
    }

    await page.setViewportSize(screen.viewport);
    await page.emulateMedia({ forcedColors: 'forcedColors' in screen ? 'active' : 'none' });
    await visit(shop(tag()));
    await press(visitor.part('launcher'));
    await expect(visitor.part('input')).toBeFocused();
    (await send('Book')).call(['ask_user', { prompts: QUESTIONS }]);

    const form = visitor.part('question').first();
    const field = form.locator('input').first();
    async function answer(keys) {
      const count = await visitor.part('question').count();
      await keys();
      await expect(visitor.part('question')).toHaveCount(count - 1);
    }
    await tabTo(field, 'Shift+Tab');
    for (const typed of ['Ada', '2', '03032031']) {
      await answer(async () => {
        await tabTo(field);
        await keyboard.type(`${typed}\n`);
      });
      await expectInSight(form.locator('p'));
    }
    await answer(() => press(visitor.button('Forest')));
    await tabTo(field);
    await keyboard.press('Space');
    await answer(() => press(visitor.button('Submit')));
    await answer(() => press(visitor.button('Yes')));
    const answered = await model.step();
    const { answers } = JSON.parse(answered.results[0]);
    const given = ['Ada', 2, '2031-03-03', 'Forest', ['Lake'], true];
    expect(answers.map(({ answer }) => answer)).toEqual(given);

    answered.call(BOOKING);
    const details = visitor.part('dock').getByRole('group', { name: 'Details' });
    await expect(visitor.part('input')).toBeFocused();
    await expectInSight(visitor.part('dock'), visitor.part('composer'));
    await expectInSight(details.getByRole('heading'), details.getByText('Book Lakeside'));
    await tabTo(details, 'Shift+Tab');
    await keyboard.press('End');
    await expectInSight(details.getByText('Bo', { exact: true }));
    await press(visitor.part('allow'));
    await visitor.finish(await model.step());
    expect(site.ran).toEqual(['book']);

    await press(visitor.button('Bad reply'), 'Shift+Tab');
    await expect(visitor.part('feedback').getByRole('textbox')).toBeFocused();
    await expectInSight(focused);
    await keyboard.type('Slow\n');
    await expect(visitor.button('Bad reply')).toBeFocused();
    await expectInSight(focused);

    for (const text of ['Second', 'Third']) {
      await press(visitor.button('New conversation'), 'Shift+Tab');
      await expect(visitor.sent).toHaveCount(0);
      await send(text);
      await press(visitor.part('stop'));
      await expect(visitor.part('input')).toBeFocused();
    }
    await press(visitor.button('Past conversations'), 'Shift+Tab');
    await press(visitor.part('conversation').nth(2).getByTitle('Delete'));
    await expect(visitor.button('Cancel')).toBeFocused();
    await expectInSight(focused);
    await press(visitor.button('Delete'));
    await expect(visitor.part('conversation')).toHaveCount(2);
    await expectInSight(focused);
    await keyboard.press('Enter');
    await expect(visitor.sent).toHaveText(['Second']);

    await keyboard.press('Escape');
    await expect(visitor.part('launcher')).toBeFocused();
    await keyboard.press('Tab');
    await expect(page.locator('appilot-widget :focus')).toHaveCount(0);
  });
}

test('Tab does not wander behind a sheet that was open when the page loaded', async ({
  page,
  visit,
  tag,
  visitor,
}) => {
  await page.setViewportSize({ width: 320, height: 256 });
  const banner = '<button style="position: fixed; top: 0; z-index: 2147483647">Accept</button>';
  await visit(banner + shop(tag()));
  await visitor.open();
  await page.reload();
  await visitor.connected();
  await page.keyboard.press('Tab');
  await expect(page.getByText('Accept')).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(visitor.part('input')).toBeFocused();
});
