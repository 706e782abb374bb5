import { AutopilotClient } from '../../client/autopilot-client.js';
import type { AutopilotConnectionError } from '../../client/connection-error.js';
import type { ClientCore } from '../../client/core.js';
import type { ConversationMessage } from '../../client/types.js';
import type { Chat, ChatOptions, ChatSnapshot } from './chat.js';
import { Page } from './page.js';

export function createChat(options: ChatOptions): Chat {
  const page: Page = new Page(() => core);
  const client = new AutopilotClient(options, page);
  const core: ClientCore = AutopilotClient.coreOf(client);
  const { changes, tab } = core;
  changes.subscribe(() => page.navigation.setActive(core.conversation.ownTurn !== undefined));

  /** What the visitor writes is about the page that they have in front of them. */
  const markAtRest = () => {
    if (!core.conversation.ownTurn) page.rest.mark();
  };

  return {
    client,
    getSnapshot: snapshots(client, core, page),
    subscribe: (listener) => changes.subscribe(listener),
    connect: () => void client.connect(),
    disconnect: () => client.disconnect(),
    async send(text) {
      markAtRest();
      const { conversation } = core;
      try {
        await client.sendMessage(text);
      } catch (error) {
        // After a change of user, the text is the earlier one's.
        if (conversation === core.conversation) page.handBack(text);
        throw error;
      }
    },
    setDraft(draft) {
      tab.update({ draft });
      changes.notify();
    },
    stop: () => client.interrupt(),
    retry() {
      markAtRest();
      return client.retry();
    },
    answer: (promptId, answer) => client.answerAskUser(promptId, answer),
    decide: (callId, decision) => page.dock.decide(callId, decision),
    startNewConversation: () => client.clearConversation(),
    setIdentityToken: (token) => void client.setIdentityToken(token),
    signOut() {
      client.signOut();
      return Promise.resolve();
    },
  };
}

/** Builds a snapshot when asked, and only after a change. */
function snapshots(client: AutopilotClient, core: ClientCore, page: Page): () => ChatSnapshot {
  let snapshot: ChatSnapshot | undefined;
  let messages: ConversationMessage[] = [];
  let connectionError: AutopilotConnectionError | null = null;

  core.changes.subscribe(() => {
    const { error, status } = core.connection;
    connectionError = status === 'connected' ? null : (error ?? connectionError);
    snapshot = undefined;
  });

  return () => {
    if (snapshot) return snapshot;
    const { connection, conversation, outbox, tab } = core;
    const latest = conversation.transcript.messages;
    const same =
      latest.length === messages.length && latest.every((one, at) => one === messages[at]);
    if (!same) messages = client.getMessages();
    snapshot = {
      status: connection.status,
      connectionError,
      offlineModel: connection.settings?.offlineModel ?? false,
      loaded: conversation.loaded,
      messages,
      unsent: outbox.unsent,
      turn: conversation.turn,
      prompts: conversation.prompts,
      confirmation: page.dock.confirmation,
      draft: tab.state.draft,
    };
    return snapshot;
  };
}
