// Each page lists prompts that work on it. They are its buttons and the widget's suggestions.
import { widgetReady } from './widget.js';

const main = document.querySelector('main');

main.addEventListener('click', async ({ target }) => {
  if (!target.matches('[data-starter]')) return;
  const widget = await widgetReady;
  widget.show();
  widget.send(target.textContent);
});

const widget = await widgetReady;

function suggest() {
  const starters = [...main.querySelectorAll('[data-starter]')];
  widget.suggestions = starters.map((starter) => starter.textContent);
}

suggest();
// The single-page app draws other prompts for each view.
new MutationObserver(suggest).observe(main, {
  childList: true,
  characterData: true,
  subtree: true,
});
