export { AutopilotClient } from './autopilot-client.js';
export { AutopilotConnectionError } from './connection-error.js';
export type { AutopilotClientEvents } from './events.js';
export type {
  AutopilotClientOptions,
  AutopilotFunction,
  ConversationCall,
  ConversationMessage,
  ConversationTurn,
  FunctionRequest,
} from './types.js';
export type { Attachment } from '../protocol/attachments.js';
export type { AutopilotFunctionDescriptor } from '../protocol/channel.js';
export type { AskUserAnswer, AskUserPrompt } from '../protocol/prompts.js';
