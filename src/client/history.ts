// The visitor's other conversations, and the earlier pages of this one. Plain chat needs none of it.
import type { ConversationList } from '../protocol/channel.js';
import { Refused } from './connection/link.js';
import { Transcript } from './conversation/transcript.js';
import type { ClientCore } from './core.js';

/** Newest first. Give a page's `next` to get the one after it. Waits for a connection. */
export function listConversations(core: ClientCore, next?: string): Promise<ConversationList> {
  return core.link.request('list', { next });
}

/**
 * Makes it the visitor's current conversation, in every tab. A running turn goes on at the gateway.
 * The move waits until this tab's messages are stored and a running action has reported.
 */
export async function reopenConversation(core: ClientCore, id: string): Promise<void> {
  const { changes, conversation, link, outbox, visitor } = core;
  if (id === visitor.conversationId) return;

  const acting = () => conversation.turns.currentCall?.claimedAt !== undefined;
  const interrupted = () => !link.joined || core.conversation !== conversation;
  await changes.until(() => interrupted() || (outbox.unsent.length === 0 && !acting()));
  if (interrupted()) throw new Error('The conversation cannot be changed without a connection.');

  // The move leaves the channel before any reply can come.
  link.request('abandon', { keepTurns: true }).catch(() => undefined);
  visitor.enterConversation(id);
}

/** Erases it for good. A tab that has it open goes on in a new one. Waits for a connection. */
export async function deleteConversation(core: ClientCore, id: string): Promise<void> {
  const wasOpen = id === core.visitor.conversationId;
  const request = () => core.link.request('delete', { conversationId: id });
  try {
    await request();
  } catch (error) {
    if (error instanceof Refused || !wasOpen) throw error;
    // The deletion moved this client on before the reply came. Asking again gives the answer.
    await request();
  }
}

/**
 * Puts the page before the oldest loaded turn into the transcript, if there is one. That moves
 * every index, so `conversationLoaded` fires again. Waits for a connection.
 */
export async function loadEarlier(core: ClientCore): Promise<void> {
  const { conversation, events, link, visitor } = core;
  const before = conversation.earlier;
  if (before === undefined) return;
  const page = await link.request('earlier', { before });
  if (core.conversation !== conversation || conversation.earlier !== before) return;

  const { transcript } = conversation;
  const older = new Transcript(() => undefined);
  for (const entry of [...page.entries, ...transcript.strays]) older.apply(entry);
  transcript.prepend(older);
  conversation.earlier = page.earlier;

  const id = visitor.conversationId ?? '';
  events.emit('conversationLoaded', { conversation: { id }, messages: [...transcript.messages] });
}
