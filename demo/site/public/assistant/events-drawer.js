// Shows the events of the widget's own client as they happen.
import { EVENT_NAMES } from './event-names.js';
import { widgetReady } from './widget.js';

const MAX_ROWS = 300;
const MAX_PAYLOAD_CHARACTERS = 2000;
const NEAR_THE_END_PX = 40;
const STORAGE_KEY = 'fernway-events';
/** These come many times a second, so each keeps one row until something else happens. */
const STREAMED = ['completionStream', 'messageUpdated'];

const drawer = document.getElementById('events');
const list = document.getElementById('events-list');
const toggle = document.getElementById('events-toggle');
const entries = new WeakMap();
const streamedRows = new Map();

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function asJson(payload) {
  // An Error's message is not enumerable, so JSON would leave it out.
  const withMessage = (_key, value) =>
    value instanceof Error ? { ...value, message: value.message } : value;
  const json = JSON.stringify(payload, withMessage, 2);
  return json.length > MAX_PAYLOAD_CHARACTERS ? `${json.slice(0, MAX_PAYLOAD_CHARACTERS)}…` : json;
}

function draw(row, entry) {
  const { area, name, time, json, count } = entry;
  const summary = element(
    'summary',
    element('time', time),
    element('b', count > 1 ? `${name} ×${count}` : name),
    element('code', json.replace(/\n */g, ' ')),
  );
  Object.assign(row.dataset, { area, event: name });
  row.replaceChildren(element('details', summary, element('pre', json)));
  entries.set(row, entry);
}

function record(area, name, payload) {
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END_PX;
  const row = streamedRows.get(name) ?? list.appendChild(element('li'));
  if (STREAMED.includes(name)) streamedRows.set(name, row);
  else streamedRows.clear();

  const count = (entries.get(row)?.count ?? 0) + 1;
  const time = new Date().toLocaleTimeString('en-GB');
  draw(row, { area, name, time, count, json: asJson(payload) });
  if (list.childElementCount > MAX_ROWS) list.firstElementChild.remove();
  if (following) list.scrollTop = list.scrollHeight;
}

function setOpen(open) {
  drawer.hidden = !open;
  toggle.setAttribute('aria-expanded', String(open));
  list.scrollTop = list.scrollHeight;
}

/** The drawer passes from page to page, so that a whole journey can be read in it. */
function save() {
  const rows = [...list.children].map((row) => entries.get(row));
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ open: !drawer.hidden, rows }));
}

function restore() {
  const { open = false, rows = [] } = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{}');
  clear();
  for (const entry of rows) draw(list.appendChild(element('li')), entry);
  setOpen(open);
}

function clear() {
  streamedRows.clear();
  list.replaceChildren();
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
document.getElementById('events-clear').addEventListener('click', clear);
addEventListener('pagehide', save);
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) restore();
});
restore();

// getClient() loads the chat's code, so it waits until the visitor has opened the assistant.
const widget = await widgetReady;
if (widget.open) listenTo(widget);
else widget.addEventListener('appilot-open', () => listenTo(widget), { once: true });
