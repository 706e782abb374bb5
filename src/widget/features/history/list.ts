import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ConversationList } from '../../../protocol/channel.js';
import { icon, SPINNER } from '../../icon.js';
import { HISTORY } from '../../panel/icons.js';
import { errorView } from '../../panel/notices.js';
import { onSingleClick, type ViewContext } from '../../panel/view.js';
import { fill } from '../../panel/wording.js';
import { when } from './when.js';

const BACK = 'm14.5 6-6 6 6 6';
const BIN = 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13m-8 4v5m4-5v5';

type Item = ConversationList['items'][number];

export interface Listing {
  items: Item[];
  next?: string;
  loading: boolean;
  failed?: boolean;
  /** The conversation whose deletion waits for a yes. */
  asking?: string;
  /** The conversation that is being opened or deleted. */
  busy?: string;
}

interface ListRequests {
  back: () => void;
  more: () => void;
  reopen: (id: string) => void;
  ask: (id: string | undefined) => void;
  remove: (id: string) => void;
}

export const rowOf = (id: string) => `.history [data-id="${CSS.escape(id)}"]`;

export function listView(listing: Listing, view: ViewContext, requests: ListRequests) {
  const { text } = view;
  const row = (item: Item) =>
    html`<li part="conversation" data-id=${item.id} aria-busy=${listing.busy === item.id}>
      ${(listing.asking === item.id ? questionView : itemView)(item, view, requests)}
      ${listing.busy === item.id ? icon(SPINNER) : nothing}
    </li>`;
  return html`<section part="history" class="history" aria-labelledby="history-title" tabindex="-1">
    <div class="history-top">
      <button
        class="back round quiet"
        aria-label=${text.back}
        title=${text.back}
        @click=${requests.back}
      >
        ${icon(BACK)}
      </button>
      <h3 id="history-title">${text.history}</h3>
    </div>
    <div class="history-rows">
      <ul>
        ${repeat(listing.items, ({ id }) => id, row)}
      </ul>
      <div class="history-end">${endView(listing, view, requests)}</div>
    </div>
  </section>`;
}

function itemView(item: Item, { snapshot, text, language }: ViewContext, requests: ListRequests) {
  const title = item.title || text.untitled;
  const isCurrent = item.id === snapshot.conversationId;
  return html`<button
      class="reopen"
      aria-current=${isCurrent}
      @click=${onSingleClick(() => requests.reopen(item.id))}
    >
      <bdi>${title}</bdi>
      <span class="small">
        <time datetime=${new Date(item.lastMessageAt).toISOString()}
          >${when(item.lastMessageAt, language)}</time
        >
        ${isCurrent ? html`<b>${text.current}</b>` : nothing}
      </span>
    </button>
    <button
      class="tool"
      aria-label=${fill(text.deleteNamed, { title })}
      title=${text.delete}
      @click=${onSingleClick(() => requests.ask(item.id))}
    >
      ${icon(BIN)}
    </button>`;
}

function questionView({ id, title }: Item, { text }: ViewContext, requests: ListRequests) {
  return html`<div class="deletion" role="group" aria-labelledby="deletion-ask deletion-title">
    <bdi id="deletion-title">${title || text.untitled}</bdi>
    <p id="deletion-ask" class="small">${text.deleteQuestion}</p>
    <div>
      <button class="cancel" @click=${() => requests.ask(undefined)}>${text.cancel}</button>
      <button class="erase" @click=${onSingleClick(() => requests.remove(id))}>
        ${text.delete}
      </button>
    </div>
  </div>`;
}

function endView(
  { items, next, loading, failed }: Listing,
  view: ViewContext,
  { more }: ListRequests,
) {
  const { text } = view;
  if (loading) return html`<p class="small">${text.loading}</p>`;
  if (failed) return errorView(text.historyFailed, undefined, { label: text.tryAgain, act: more });
  if (next) return html`<button @click=${more}>${text.showMore}</button>`;
  if (items.length > 0) return nothing;
  return html`<p class="history-empty small">${icon(HISTORY)}${text.historyEmpty}</p>`;
}
