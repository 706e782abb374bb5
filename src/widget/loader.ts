// Built into widget.js. It reads its own tag, places the element and fetches the element's code.
declare const __APPILOT_ELEMENT_MODULE__: string;

const TAG = 'appilot-widget';
const ATTRIBUTES = [
  'widget-key',
  'server',
  'open',
  'mode',
  'position',
  'hide-launcher',
  'theme',
  'lang',
  'heading',
  'greeting',
  'identity-token',
];

function mount(script: HTMLScriptElement): void {
  const query = new URL(script.src).searchParams;
  const setting = (name: string) => script.getAttribute(`data-${name}`) ?? query.get(name);
  if (!setting('widget-key') || document.querySelector(TAG)) return;

  const widget = document.createElement(TAG);
  for (const name of ATTRIBUTES) {
    const value = setting(name);
    if (value !== null) widget.setAttribute(name, value);
  }
  // An inline chat belongs to this page's content, so it stands where its tag does.
  if (setting('mode') === 'inline' && document.body.contains(script)) script.after(widget);
  else keepInBody(widget);
}

/** Turbo and its kin replace the body, at times with a cached one that holds a clone of the widget. */
function keepInBody(widget: Element): void {
  let body = document.body;
  body.append(widget);
  new MutationObserver(() => {
    const current = document.body as HTMLElement | null;
    if (!current || current === body) return;
    const wasPresent = widget.parentNode === body;
    body = current;
    if (!wasPresent) return;
    body.querySelector(`:scope > ${TAG}`)?.remove();
    body.append(widget);
  }).observe(document.documentElement, { childList: true });
}

// There is no current script when the tag says type="module".
const script = document.currentScript ?? document.querySelector('script[src*="/widget.js"]');

if (script instanceof HTMLScriptElement) {
  if (document.readyState === 'loading') {
    document.addEventListener('readystatechange', () => mount(script), { once: true });
  } else {
    mount(script);
  }
  void import(/* @vite-ignore */ new URL(__APPILOT_ELEMENT_MODULE__, script.src).href);
}
