import type { AutopilotClient } from '../../client/autopilot-client.js';
import type { AutopilotConnectionError } from '../../client/connection-error.js';
import type {
  ConnectionStatus,
  ConversationMessage,
  ConversationTurn,
  Decision,
  IdentityToken,
  UnsentMessage,
} from '../../client/types.js';
import type { JsonObject, JsonSchema } from '../../protocol/json.js';
import type { AskUserAnswer, AskUserPrompt } from '../../protocol/prompts.js';

/** A call that waits in the dock. Every text in it comes from the page or the model. */
export interface Confirmation {
  readonly callId: string;
  readonly name: string;
  readonly title: string;
  readonly summary?: string;
  readonly arguments: JsonObject;
  /** For labelling the arguments. */
  readonly schema?: JsonSchema;
}

/** All that the panel shows. A part keeps its identity until it changes. */
export interface ChatSnapshot {
  readonly status: ConnectionStatus;
  /** Why the last attempt failed. It stays through retries, until one succeeds. */
  readonly connectionError: AutopilotConnectionError | null;
  readonly offlineModel: boolean;
  /** The stored transcript has arrived, so an empty one really is empty. */
  readonly loaded: boolean;
  readonly messages: readonly ConversationMessage[];
  readonly unsent: readonly UnsentMessage[];
  /** The running turn, else the last one. */
  readonly turn: ConversationTurn | null;
  readonly prompts: readonly AskUserPrompt[];
  readonly confirmation: Confirmation | null;
  /** The composer's text. It is kept for the tab's next page, and cleared when the user changes. */
  readonly draft: string;
}

export interface ChatOptions {
  server: string;
  widgetKey: string;
  identityToken?: IdentityToken;
}

/** A conversation joined to a page's actions. It lives outside elements, and has no DOM of its own. */
export interface Chat {
  readonly client: AutopilotClient;
  getSnapshot(): ChatSnapshot;
  /** The listener runs after each change, perhaps many times a frame. Returns an unsubscribe function. */
  subscribe(listener: () => void): () => void;
  /** Also tries again after a refusal. A failure shows in the snapshot. */
  connect(): void;
  disconnect(): void;
  /** Resolves once stored, and waits while offline. If refused, the text goes back to the draft. */
  send(text: string): Promise<void>;
  setDraft(text: string): void;
  stop(): Promise<void>;
  /** Goes on with a failed turn from its last stored result. */
  retry(): Promise<void>;
  answer(promptId: string, answer: AskUserAnswer): Promise<void>;
  /** The caller vouches that an `allow` came from a trusted event. */
  decide(callId: string, decision: Decision): void;
  startNewConversation(): Promise<void>;
  setIdentityToken(token: IdentityToken | undefined): void;
  signOut(): Promise<void>;
}
