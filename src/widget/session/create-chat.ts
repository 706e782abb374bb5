import type { AutopilotClient } from '../../client/autopilot-client.js';
import type { AutopilotConnectionError } from '../../client/connection-error.js';
import { ClientCore } from '../../client/core.js';
import type { ConversationMessage } from '../../client/types.js';
import { onDemand } from '../features/on-demand.js';
import type { Chat, ChatOptions, ChatSnapshot } from './chat.js';
import { Draft } from './draft.js';
import { Page } from './page.js';

/** The public class brings immer with it, which only a site's own code needs. */
const loadClient = onDemand(() => import('../../client/autopilot-client.js'));
const loadHistory = onDemand(() => import('../../client/history.js'));
const loadRatings = onDemand(() => import('../../client/ratings.js'));

const NO_FILES: ChatSnapshot['files'] = [];

export function createChat(options: ChatOptions): Chat {
  const page: Page = new Page(() => core);
  const core: ClientCore = new ClientCore(options, page);
  const { changes, controls, tab } = core;
  let client: AutopilotClient | undefined;
  const draft = new Draft(core, page);
  changes.subscribe(() => page.navigation.setActive(core.conversation.ownTurn !== undefined));

  return {
    events: core.events,
    async getClient() {
      const chunk = await loadClient();
      return (client ??= new chunk.AutopilotClient(core));
    },
    getSnapshot: snapshots(core, page, draft),
    subscribe: (listener) => changes.subscribe(listener),
    connect() {
      page.resultViews.watch();
      void controls.connect();
    },
    disconnect: controls.disconnect,
    send: (text) => draft.send(text),
    sendDraft: () => draft.sendWhole(),
    async attach(files) {
      await draft.withFiles(files);
    },
    retryUpload: (key) => void draft.files?.upload(key),
    removeFile: (key) => draft.files?.remove(key),
    download: async (id) => (await draft.withFiles()).download(id),
    setDraft(text) {
      tab.update({ draft: text });
      changes.notify();
    },
    stop() {
      const stopping = controls.interrupt();
      // Without a connection the gateway hears of it later, and Allow must not stay until then.
      page.dock.deny();
      return stopping;
    },
    retry() {
      page.markAtRest();
      return controls.retry();
    },
    rate: async (turnId, rating) => (await loadRatings()).rateTurn(core, turnId, rating),
    answer: controls.answer,
    decide: (callId, decision) => page.dock.decide(callId, decision),
    startNewConversation() {
      const unsent = [...core.outbox.unsent].reverse();
      for (const { content, attachments } of unsent) page.handBack(content, attachments);
      return controls.clearConversation();
    },
    listConversations: async (next) => (await loadHistory()).listConversations(core, next),
    reopenConversation: async (id) => (await loadHistory()).reopenConversation(core, id),
    deleteConversation: async (id) => (await loadHistory()).deleteConversation(core, id),
    loadEarlier: async () => (await loadHistory()).loadEarlier(core),
    setIdentityToken: (token) => void controls.setIdentityToken(token),
    signOut() {
      core.visitor.signOut();
      return Promise.resolve();
    },
  };
}

/** Builds a snapshot when asked, and only after a change. */
function snapshots(core: ClientCore, page: Page, draft: Draft): () => ChatSnapshot {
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
    const latest = conversation.transcript.byTurn;
    const same =
      latest.length === messages.length && latest.every((one, at) => one === messages[at]);
    if (!same) messages = latest;
    snapshot = {
      status: connection.status,
      connectionError,
      settings: connection.settings,
      visit: page.visit,
      conversationId: core.visitor.conversationId,
      loaded: conversation.loaded,
      messages,
      hasEarlier: conversation.earlier !== undefined,
      unsent: outbox.unsent,
      turn: conversation.turn,
      prompts: conversation.prompts,
      confirmation: page.dock.confirmation,
      resultViews: page.resultViews.known,
      draft: tab.state.draft,
      hasFiles: draft.hasFiles,
      files: draft.files?.list ?? NO_FILES,
      awaitsUploads: draft.files?.awaitsUploads ?? false,
    };
    return snapshot;
  };
}
