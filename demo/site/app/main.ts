// The router: one view at a time, and with it only that view's actions.
import { html, render } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { bookingView } from './booking-view.js';
import { listView } from './list-view.js';
import type { View } from './view.js';

const APP_PATH = /^\/(?:bookings\/([^/]+))?$/;

const outlet = document.getElementById('view') as HTMLElement;
let unmount: (() => void) | undefined;
let latestVisit = 0;

const problemView = (error: Error): View => ({
  title: 'That did not work',
  mount(screen) {
    screen.draw(html`
      <h1 tabindex="-1">That did not work</h1>
      <p class="lead">${error.message}</p>
      <p><a href="/">See your bookings</a></p>
    `);
    return () => undefined;
  },
});

async function showLocation(): Promise<void> {
  const visit = ++latestVisit;
  const reference = APP_PATH.exec(location.pathname)?.[1];
  const view = await (reference ? bookingView(reference) : listView()).catch(problemView);
  if (visit !== latestVisit) return;

  unmount?.();
  document.title = `${view.title} · Fernway`;
  unmount = view.mount({
    navigate,
    draw(content) {
      if (visit === latestVisit) render(keyed(visit, content), outlet);
    },
  });
}

async function navigate(path: string): Promise<void> {
  if (path !== location.pathname) history.pushState(null, '', path);
  await showLocation();
  scrollTo(0, 0);
}

outlet.addEventListener('click', (event) => {
  const link = (event.target as Element).closest('a');
  const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey;
  if (!link || wantsNewTab || !APP_PATH.test(link.pathname)) return;
  event.preventDefault();
  void navigate(link.pathname).then(() => outlet.querySelector('h1')?.focus());
});
addEventListener('popstate', () => void showLocation());
// A page that comes back from the browser's cache may show bookings that have since changed.
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) void showLocation();
});

await showLocation();
