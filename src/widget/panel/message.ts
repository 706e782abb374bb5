import { html, nothing } from 'lit';
import type { ConversationMessage } from '../../client/types.js';
import type { WidgetStrings } from '../strings.js';
import { activityView } from './activity.js';
import { streamedMarkdown } from './streamed-markdown.js';

export function messageView(message: ConversationMessage, text: WidgetStrings) {
  if (message.role === 'user') return userMessageView(message.content, text);
  return html`${message.content ? replyView(message, text) : nothing}
  ${message.calls.map((call) => activityView(call, text))}`;
}

export function userMessageView(content: string, text: WidgetStrings, state = '') {
  return html`<span class="unseen">${text.you}</span>
    <div
      part="message user-message"
      class="user ${state}"
      dir="auto"
      .textContent=${content}
    ></div>`;
}

function replyView(message: ConversationMessage, text: WidgetStrings) {
  return html`<span class="unseen">${text.heading}</span>
    <div
      part="message assistant-message"
      class="reply"
      dir="auto"
      data-id=${message.id}
      ${streamedMarkdown(message)}
    ></div>`;
}
