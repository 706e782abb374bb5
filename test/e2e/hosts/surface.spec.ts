// What a page may rely on from outside the shadow roots: parts, events and early method calls.
import { actions, expect, onElement, test } from './gallery.js';

const PARTS = `launcher panel header log message user-message assistant-message activity question
  dock allow deny input send stop suggestion error`.split(/\s+/);

test("the page's rules reach every part, and a failed turn is one event", async ({
  page,
  visit,
  tag,
  model,
  visitor,
}) => {
  const rules = PARTS.map((part) => `appilot-widget::part(${part}) { --${part}: reached }`);
  await visit(`<style>${rules.join('\n')}</style>${actions()}${tag()}
    <script>
      const errors = [];
      document.addEventListener('appilot-error', ({ detail }) => errors.push(detail.error));
    </script>`);
  const unreached = new Set(PARTS);
  async function reach(parts: string) {
    for (const part of parts.split(' ')) {
      await expect(visitor.part(part).first()).toHaveCSS(`--${part}`, 'reached');
      unreached.delete(part);
    }
  }

  await onElement(page, (widget) => {
    widget.suggestions = ['Pay'];
    widget.show();
  });
  await reach('launcher panel header log input send suggestion');
  await visitor.part('suggestion').click();
  const first = await model.step();
  first.stream('At once.');
  first.call('pay', ['ask_user', { prompts: [{ question: 'More?', kind: 'confirm' }] }]);
  await reach('message user-message assistant-message activity dock allow deny stop');
  await visitor.part('deny').click();
  await reach('question');
  await visitor.button('No').click();
  (await model.step()).refuse(400, 'No such thing.');
  await reach('error');
  expect([...unreached]).toEqual([]);
  expect(await page.evaluate('errors.map((error) => error instanceof Error)')).toEqual([true]);
});

test("methods keep their order while the panel's code is on its way", async ({
  page,
  visit,
  tag,
  visitor,
}) => {
  const held = new Promise<any>((resolve) => page.route('**/assets/chat-controller-*', resolve));
  await visit(tag());
  await onElement(page, (widget) => {
    widget.prefill('Before signing out');
    widget.signOut();
    widget.send('First');
    widget.send('Second');
    widget.prefill('A draft');
    widget.hide();
  });
  await (await held).continue();
  await expect(visitor.sent).toHaveText(['First', 'Second']);
  await expect(visitor.part('input')).toHaveValue('A draft');
  await expect(visitor.part('panel')).toBeHidden();
});
