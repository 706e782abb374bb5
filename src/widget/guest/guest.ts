// The entry of the code that keeps the widget and its page out of each other's way.
import type { WidgetHost } from '../host.js';
import { DialogVisit } from './dialog-visit.js';
import { Lookout } from './lookout.js';
import { shieldEvents } from './shield.js';

const settled = new WeakMap<WidgetHost, DialogVisit>();

/** Puts the widget where it can be seen and used, and keeps it so. May be called at any time. */
export function settle(host: WidgetHost): void {
  const visit = settled.get(host) ?? start(host);
  settled.set(host, visit);
  visit.review();
}

function start(host: WidgetHost): DialogVisit {
  const visit = new DialogVisit(host);
  // It listens first, since the shield hides the widget's own focus from later listeners.
  host.addController(new Lookout(host, visit));
  shieldEvents(host);

  // Turbo's morphing makes an element like the server's HTML, which knows nothing of the chat.
  host.addEventListener('turbo:before-morph-attribute', (event) => {
    const { attributeName } = (event as CustomEvent<{ attributeName: string }>).detail;
    if (attributeName === 'open') event.preventDefault();
  });
  host.addEventListener('turbo:before-morph-element', (event) => {
    if (event.target !== host) event.preventDefault();
  });
  return visit;
}
