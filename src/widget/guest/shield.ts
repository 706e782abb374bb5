import { focusedElement } from '../focused-element.js';
import type { WidgetHost } from '../host.js';

/** Shortcuts, focus traps, drop zones and "click outside" take these on their way down. */
const HIDDEN = `keydown keypress keyup paste copy cut dragenter dragover dragleave drop
  focus blur focusin focusout pointerdown pointerup mousedown mouseup touchstart touchend`;
/** These only matter on their way up, to scroll locks and to the forms and dialogs around us. */
const CONTAINED = 'click dblclick contextmenu beforeinput input wheel touchmove';
const VETOES = ['preventDefault', 'stopPropagation', 'stopImmediatePropagation'];

/** What the visitor does in the widget is kept from the page, much as if it were in a frame. */
export function shieldEvents(host: WidgetHost): void {
  let listening: AbortController | undefined;
  /** Escape closes the panel, so its repeats and its release land on the page. */
  let escapeIsOurs = false;

  /** An action's own view is the page's, though it is drawn in the panel. */
  function isOurs(event: Event): boolean {
    const path = event.composedPath() as Node[];
    return path.includes(host.renderRoot) && !path.some((node) => node.parentNode === host);
  }

  function onEscape(event: KeyboardEvent): void {
    const shown = host.open || host.mode === 'inline';
    if (event.type === 'keydown' && !event.repeat) {
      escapeIsOurs = shown && isOurs(event);
      if (!escapeIsOurs) return;
      const onLauncher = host.renderRoot.querySelector('.launcher:focus');
      if (!onLauncher) {
        redirect(event);
        return;
      }
      host.hide();
    }
    if (!escapeIsOurs) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    escapeIsOurs = event.type !== 'keyup';
  }

  function hide(event: Event): void {
    if ((event as KeyboardEvent).key === 'Escape') onEscape(event as KeyboardEvent);
    else if (isOurs(event)) redirect(event);
  }

  /** Only a trusted click may allow an action, so it cannot be copied. Nothing may stop it, though. */
  function escort(event: Event): void {
    if (!isOurs(event)) return;
    for (const veto of VETOES) Reflect.set(event, veto, () => undefined);
  }

  function dismissEscort(event: Event): void {
    for (const veto of VETOES) Reflect.deleteProperty(event, veto);
  }

  function contain(event: Event): void {
    const onLink = event.composedPath().some((node) => node instanceof HTMLAnchorElement);
    // The page's router follows links.
    if (isOurs(event) && !(onLink && event.type === 'click')) event.stopPropagation();
  }

  host.addEventListener('click', dismissEscort, true);
  for (const type of CONTAINED.split(' ')) host.addEventListener(type, contain, { passive: true });

  // A listener that was on the window before ours sees this element, and asks it whether it is a field.
  Object.defineProperty(host, 'isContentEditable', {
    get: () => host.matches(':focus-within') && focusedElement()?.matches('input, textarea'),
  });

  host.addController({
    hostConnected() {
      listening ??= new AbortController();
      const options = { capture: true, signal: listening.signal };
      for (const type of HIDDEN.split(/\s+/)) window.addEventListener(type, hide, options);
      window.addEventListener('click', escort, options);
    },
    hostDisconnected() {
      // After a move the listeners keep their place, ahead of those that a dialog has added since.
      if (host.isConnected) return;
      listening?.abort();
      listening = undefined;
    },
  });
}

/** Stops an event at the window, and gives its target a copy that cannot leave the shadow root. */
function redirect(event: Event): void {
  const { type, bubbles, cancelable } = event;
  const copy = new Event(type, { bubbles, cancelable });
  for (const field in event) {
    if (field in copy) continue;
    const value: unknown = Reflect.get(event, field);
    Reflect.set(copy, field, typeof value === 'function' ? value.bind(event) : value);
  }
  event.stopImmediatePropagation();
  if (event.composedPath()[0]?.dispatchEvent(copy) === false) event.preventDefault();
}
