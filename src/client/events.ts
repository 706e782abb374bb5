import type { AutopilotFunctionDescriptor, ContextPatch } from '../protocol/channel.js';
import type { JsonObject } from '../protocol/json.js';
import type { AskUserPrompt } from '../protocol/prompts.js';
import type { CallResult, CallStatus } from '../protocol/record.js';
import type { AutopilotConnectionError } from './connection-error.js';
import type {
  ConnectionStatus,
  ConversationCall,
  ConversationMessage,
  Decision,
  FunctionRequest,
} from './types.js';

type Empty = Record<string, never>;

/** Each event of the client, and its payload. */
export interface AutopilotClientEvents {
  status: ConnectionStatus;
  /** An attempt failed. The error is `null` again when the next one starts or succeeds. */
  connectionError: { error: AutopilotConnectionError | null };
  joinError: { error: Error };
  /** Anything else. `context` says where. */
  error: { context: string; error: Error };

  conversationLoaded: { conversation: { id: string }; messages: ConversationMessage[] };
  conversationCleared: Empty;
  messageAdded: { message: ConversationMessage; index: number };
  messageUpdated: { message: ConversationMessage; index: number };
  /** Reserved: never emitted. */
  messageDeleted: { index: number };
  /** A message from any client was accepted. */
  userInput: { content: string };

  /** `input_async` is true for a turn that waited behind another. */
  completionStarted: { input_async?: boolean };
  completionStream: { chunk: string };
  /** One model step stopped producing. */
  completionEnded: Empty;
  functionCallBegin: { id: string; name: string; arguments: JsonObject };
  functionCallEnd: { id: string; result: CallResult };
  functionCallsCompleted: { function_calls: ConversationCall[]; timestamp?: number };
  /** The turn's next model step starts. */
  functionCallIteration: Empty;
  /** Once for each `completionStarted`, however the turn ended. */
  completionFinished: { input_async?: boolean };
  interruptAck: Empty;
  interruptError: { error: Error };

  functionRegistered: AutopilotFunctionDescriptor;
  functionUnregistered: { name: string };
  /** This client is about to serve a call. */
  functionCall: { request: FunctionRequest };
  functionConfirmationRequired: { request: FunctionRequest };
  functionConfirmationResolved: { request: FunctionRequest; decision: Decision };
  /** `durationMs` is the handler's time alone. */
  functionSuccess: { request: FunctionRequest; result: unknown; durationMs: number };
  /** `durationMs` counts from the request's arrival. */
  functionError: { request: FunctionRequest; error: Error; durationMs: number };
  /** `durationMs` counts from the request's arrival. */
  functionResponseSent: { id: string; name?: string; status: CallStatus; durationMs: number };

  askUserRequired: { prompts: AskUserPrompt[] };
  askUserCleared: Empty;

  stateSynced: { functions: AutopilotFunctionDescriptor[]; context?: JsonObject };
  /** Another client changed the context, or its own functions. */
  stateChanged: { functions?: AutopilotFunctionDescriptor[]; context?: JsonObject };
  /** A change of context or functions was refused, and has been undone. */
  stateError: { error: Error };
  contextSyncScheduled: { hasChanges: boolean };
  contextUpdated: { context: JsonObject; patches: ContextPatch[] };
  contextResolutionChanged: { pending: number };
}

export type EventName = keyof AutopilotClientEvents;

export type Listener<Name extends EventName> = (payload: AutopilotClientEvents[Name]) => unknown;
