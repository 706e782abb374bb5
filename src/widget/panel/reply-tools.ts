import { html, nothing } from 'lit';
import type { ConversationMessage } from '../../client/types.js';
import { icon } from '../icon.js';
import type { ChatSnapshot } from '../session/chat.js';
import { copyButton } from './copy.js';
import { AGAIN, THUMB } from './icons.js';
import { onSingleClick, type ViewContext } from './view.js';

/** All the model's steps in answer to one message of the visitor's. */
export type Answer = ConversationMessage[];

/** Each answer that is no longer being written, by its last step. */
export function finishedAnswers({ messages, turn }: ChatSnapshot) {
  const byTurn = new Map<string, Answer>();
  let current: Answer = [];
  for (const message of messages) {
    // A retry is a turn without a message of the visitor's. It goes on with the answer before it.
    current = message.role === 'user' ? [] : (byTurn.get(message.turnId) ?? current);
    byTurn.set(message.turnId, current);
    if (message.role !== 'user' && !message.replaced) current.push(message);
  }
  const open = turn?.status === 'running' && (byTurn.get(turn.id) ?? current);
  const finished = [...byTurn.values()].filter((answer) => answer !== open);
  return new Map(finished.map((answer) => [answer.at(-1), answer]));
}

/** The buttons always show, since a finger cannot hover. */
export function replyToolsView(last: ConversationMessage, answer: Answer, view: ViewContext) {
  const { snapshot, text, request, features } = view;
  const { feedback } = features.loaded;
  const steps = answer.map(({ content }) => content).filter(Boolean);
  const rated = feedback ? feedback.ratingOf(last) : last.rating?.value;
  // A failed turn has its own Retry.
  const mayRetry = last.turnId === snapshot.turn?.id && snapshot.turn.status !== 'failed';

  const thumb = (value: 'up' | 'down', label: string) =>
    html`<button
      part="rate"
      class="tool ${value}"
      aria-label=${label}
      title=${label}
      aria-pressed=${rated === value}
      @click=${onSingleClick(() =>
        features.use('feedback', (form) => form.rate(last, rated === value ? undefined : value)),
      )}
    >
      ${icon(THUMB)}
    </button>`;

  return html`<div part="reply-tools" class="reply-tools" data-id=${last.id}>
      ${steps.length > 0 ? copyButton(text.copyReply, () => steps.join('\n\n'), view) : nothing}
      ${thumb('up', text.rateUp)} ${thumb('down', text.rateDown)}
      ${
        mayRetry
          ? html`<button
              part="retry"
              class="tool"
              aria-label=${text.retryReply}
              title=${text.retryReply}
              @click=${onSingleClick(() => request((chat) => chat.retry()))}
            >
              ${icon(AGAIN)}
            </button>`
          : nothing
      }
    </div>
    ${feedback?.view(last)}`;
}
