// Shows the events of the widget's own client as they happen.
import { EVENT_NAMES } from './event-names.js';
import { widgetReady } from './widget.js';

const MAX_ROWS = 300;
const MAX_PAYLOAD_CHARACTERS = 4000;
const NEAR_THE_END_PX = 40;
const OPEN_KEY = 'fernway-events-open';
/** These come many times a second, so each keeps one row until something else happens. */
const STREAMED = ['completionStream', 'messageUpdated'];

const drawer = document.getElementById('events');
const list = document.getElementById('events-list');
const toggle = document.getElementById('events-toggle');
const streamedRows = new Map();

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function asJson(payload, indent) {
  // An Error's message is not enumerable, so JSON would leave it out.
  const withMessage = (_key, value) =>
    value instanceof Error ? { ...value, message: value.message } : value;
  const json = JSON.stringify(payload, withMessage, indent);
  return json.length > MAX_PAYLOAD_CHARACTERS ? `${json.slice(0, MAX_PAYLOAD_CHARACTERS)}…` : json;
}

function describe(name, payload, count) {
  const summary = element(
    'summary',
    element('time', new Date().toLocaleTimeString('en-GB')),
    element('b', count > 1 ? `${name} ×${count}` : name),
    element('code', asJson(payload)),
  );
  return element('details', summary, element('pre', asJson(payload, 2)));
}

function record(area, name, payload) {
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END_PX;
  const entry = streamedRows.get(name) ?? { row: list.appendChild(element('li')), count: 0 };
  if (STREAMED.includes(name)) streamedRows.set(name, entry);
  else streamedRows.clear();

  Object.assign(entry.row.dataset, { area, event: name });
  entry.row.replaceChildren(describe(name, payload, ++entry.count));
  if (list.childElementCount > MAX_ROWS) list.firstElementChild.remove();
  if (following) list.scrollTop = list.scrollHeight;
}

function setOpen(open) {
  drawer.hidden = !open;
  toggle.setAttribute('aria-expanded', String(open));
  list.scrollTop = list.scrollHeight;
  // So that the drawer stays open through a journey's page loads.
  sessionStorage.setItem(OPEN_KEY, String(open));
}

async function listenTo(widget) {
  const client = await widget.getClient();
  for (const [area, names] of Object.entries(EVENT_NAMES)) {
    for (const name of names) client.on(name, (payload) => record(area, name, payload));
  }
}

toggle.addEventListener('click', () => setOpen(drawer.hidden));
document.getElementById('events-close').addEventListener('click', () => {
  setOpen(false);
  toggle.focus();
});
document.getElementById('events-clear').addEventListener('click', () => {
  streamedRows.clear();
  list.replaceChildren();
});
setOpen(sessionStorage.getItem(OPEN_KEY) === 'true');

// getClient() loads the chat's code, so it waits until the visitor has opened the assistant.
const widget = await widgetReady;
if (widget.open) listenTo(widget);
else widget.addEventListener('appilot-open', () => listenTo(widget), { once: true });
