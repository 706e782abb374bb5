import type { CommandName, CommandPayload, CommandReply } from '../../protocol/channel.js';
import type { Conversation } from './conversation.js';
import type { Member } from './tabs.js';

/** Runs alone in its conversation, with a checked payload. Running it again must change nothing. */
export type Command<Name extends CommandName> = (
  conversation: Conversation,
  sender: Member,
  payload: CommandPayload<Name>,
) => Promise<CommandReply<Name> | void> | void;

export type CommandSet<Names extends CommandName> = { [Name in Names]: Command<Name> };
