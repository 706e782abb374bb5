import { newId } from '../../../client/ids.js';

/**
 * Puts a node where the page's styles reach it: among the children of the element whose shadow root
 * holds the panel. Returns the name of the panel's slot that shows it, until the signal aborts.
 */
export function lendToPage(node: unknown, panel: Element, signal: AbortSignal): string {
  // Unique across pages, since a router's cached copy of the element keeps its old children.
  const slot = newId('appilot-view');
  const holder = Object.assign(document.createElement('div'), { slot });
  // Unlike `append`, this refuses a string or a template, which would be shown as its source.
  holder.appendChild(node as Node);

  const relay = Object.assign(document.createElement('slot'), { name: slot, slot });
  const root = panel.getRootNode();
  if (root instanceof ShadowRoot) {
    panel.append(relay);
    root.host.append(holder);
  } else {
    panel.append(holder);
  }
  signal.addEventListener('abort', () => {
    relay.remove();
    holder.remove();
  });
  return slot;
}
