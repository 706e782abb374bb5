// A Vue view that places the element itself.
import { h, render as draw } from 'vue';

export function render({ widgetKey, key, notice }) {
  const before = notice ? [h('p', { key: 'notice' }, notice)] : [];
  const widget = key ? [h('appilot-widget', { key, 'widget-key': widgetKey })] : [];
  draw(h('main', [...before, ...widget]), document.querySelector('#app'));
}
