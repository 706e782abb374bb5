import { expect, test } from './gallery.js';
import { expectInSight, paragraphs, PHONE, raiseKeyboard, settle } from './senses.js';
import { BOOKING, shop } from './states.js';

test("an input method's Enter and Escape are its own, also while a reply streams", async ({
  page,
  visit,
  tag,
  model,
  visitor,
}) => {
  const devTools = await page.context().newCDPSession(page);
  const compose = (text) =>
    devTools.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  const commit = (text) => devTools.send('Input.insertText', { text });
  const imeKey = (key) =>
    devTools.send('Input.dispatchKeyEvent', { type: 'keyDown', key, windowsVirtualKeyCode: 229 });

  async function typeInto(field, meanwhile?) {
    await field.click();
    await compose('に');
    await meanwhile?.();
    await compose('にほん');
    await imeKey('Escape');
    await imeKey('Enter');
    await commit('日本');
    // Safari's order: the composition ends before the key that ended it goes down.
    await compose('ご');
    await commit('語');
    await imeKey('Enter');
    await expect(field).toHaveValue('日本語');
    await page.keyboard.press('Enter');
  }

  await visit(tag());
  await visitor.open();
  const step = await visitor.say();
  await typeInto(visitor.part('input'), async () => {
    step.reply('Go ahead.');
    await visitor.idle();
  });
  await expect(visitor.sent).toHaveText(['Go on', '日本語']);

  (await model.step()).call(['ask_user', { prompts: [{ kind: 'text', question: 'Name?' }] }]);
  await typeInto(visitor.part('question').getByRole('textbox'));
  const answered = await model.step();
  expect(answered.results[0]).toContain('"日本語"');
  await visitor.finish(answered);
  await visitor.button('Good reply').last().click();
  await typeInto(visitor.part('feedback').getByRole('textbox'));
  await expect(visitor.part('log')).toContainText('Thanks for your feedback.');
});

test('the composer edits like any field, and line breaks reach the model and the log', async ({
  page,
  visit,
  tag,
  model,
  visitor,
}) => {
  const { keyboard } = page;
  const input = visitor.part('input');
  await visit(tag());
  await visitor.open();
  await keyboard.type('one three');
  for (let left = 'three'.length; left > 0; left--) await keyboard.press('ArrowLeft');
  await keyboard.type('two');
  await keyboard.press('Shift+Enter');
  await expect(input).toHaveValue('one two\nthree');
  await keyboard.press('End');
  await keyboard.insertText('!');
  await keyboard.press('ControlOrMeta+z');
  await expect(input).toHaveValue('one two\nthree');

  await keyboard.insertText('\r\n\r\n  👩‍👩‍👧 four');
  await keyboard.press('Enter');
  const typed = 'one two\nthree\n\n  👩‍👩‍👧 four';
  expect((await model.step()).text).toContain(typed);
  await page.reload();
  await expect.poll(() => visitor.sent.innerText()).toBe(typed);
});

test('the focus stays in the composer through a turn, and is not taken back from the page', async ({
  page,
  visit,
  tag,
  model,
  visitor,
}) => {
  async function playTurn(step, field) {
    step.stream('Let me see.');
    step.call(['ask_user', { prompts: [{ kind: 'text', question: 'Name?' }] }]);
    await expect(visitor.part('question')).toBeVisible();
    await page.keyboard.type('a');
    // As from another tab: the form goes without having had the focus.
    await visitor.button('Skip').dispatchEvent('click');
    (await model.step()).call(BOOKING);
    await expect(visitor.part('allow')).toBeEnabled();
    await page.keyboard.type(' b');
    await visitor.part('deny').dispatchEvent('click');
    (await model.step()).refuse(400, 'No.');
    await expect(visitor.part('error')).toBeVisible();
    await page.keyboard.type('c');
    await expect(field).toHaveValue('a bc');
    await field.clear();
  }

  await visit(shop(tag()));
  await visitor.open();
  await playTurn(await visitor.say(), visitor.part('input'));
  const step = await visitor.say();
  await page.getByLabel('Search').click();
  await playTurn(step, page.getByLabel('Search'));
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the keyboard and the safe areas hide nothing that is needed', async ({
    page,
    visit,
    tag,
    model,
    visitor,
  }) => {
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Emulation.setSafeAreaInsetsOverride', { insets: { top: 47, bottom: 34 } });
    const keyboardDown = () => raiseKeyboard(page, { height: 760, offsetTop: 0 });
    const keyboardUp = () => raiseKeyboard(page, { height: 400, offsetTop: 120 });
    await visit(shop(tag()));
    await visitor.part('launcher').tap();
    await visitor.connected();
    await expect(visitor.part('input')).not.toBeFocused();
    expect((await visitor.part('header').boundingBox()).y).toBe(47);
    const composer = await visitor.part('composer').boundingBox();
    expect(composer.y + composer.height).toBeLessThanOrEqual(760 - 34);

    const step = await visitor.say();
    await keyboardUp();
    step.stream(`${paragraphs(30)}The newest.`);
    await expectInSight(visitor.part('composer'), visitor.replies.getByText('The newest.'));
    step.call(BOOKING);
    await page.keyboard.insertText('A long draft.\n'.repeat(9));
    await expectInSight(visitor.part('dock'), visitor.part('composer'));
    await visitor.part('input').clear();
    await expectInSight(visitor.part('activity'));
    await visitor.part('allow').tap();

    // A field in the log is still in sight once the keyboard has come up for it.
    const question = `${'Please think well. '.repeat(20)}Under which name?`;
    (await model.step()).call(['ask_user', { prompts: [{ kind: 'text', question }] }]);
    async function tapInto(field) {
      await keyboardDown();
      await settle(page);
      await field.tap();
      await keyboardUp();
      await settle(page);
      await expectInSight(field);
    }
    await tapInto(visitor.part('question').getByRole('textbox'));
    await visitor.button('Skip').tap();
    (await model.step()).reply(paragraphs(30));
    await visitor.idle();
    await visitor.finish(await visitor.say());
    await keyboardDown();
    await visitor.button('Bad reply').first().tap();
    await visitor.part('log').evaluate((log) => log.scrollBy(0, -40));
    await tapInto(visitor.part('feedback').getByRole('textbox'));
  });
});
