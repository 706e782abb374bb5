import { html, nothing } from 'lit';
import { icon } from '../icon.js';
import { COMPOSE, CROSS, SPARK } from './icons.js';
import type { ViewContext } from './view.js';

export function headerView({ snapshot, text, request }: ViewContext, close?: () => void) {
  const startNew = () => request((chat) => chat.startNewConversation());
  const hasConversation = snapshot.messages.length > 0;
  return html`<div part="header" class="header">
    <span class="avatar">${icon(SPARK)}</span>
    <div class="titles">
      <h2 id="heading" dir="auto">${text.heading}</h2>
      <p class="status small ${snapshot.status}">${text[snapshot.status]}</p>
    </div>
    ${hasConversation ? headerButton(text.newConversation, COMPOSE, startNew) : nothing}
    ${close ? headerButton(text.closeChat, CROSS, close) : nothing}
  </div>`;
}

function headerButton(label: string, path: string, act: () => void) {
  return html`<button class="round quiet" aria-label=${label} title=${label} @click=${act}>
    ${icon(path)}
  </button>`;
}
