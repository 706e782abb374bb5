// A React view that places the element itself. `render` has the same meaning in the Vue page.
import { createElement as h } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const root = createRoot(document.querySelector('#app'));

export function render({ widgetKey, key, notice }) {
  const widget = key && h('appilot-widget', { key, 'widget-key': widgetKey });
  flushSync(() => root.render(h('main', null, notice && h('p', null, notice), widget)));
}
