import {
  CLIENT_ID,
  TOPIC_PREFIX,
  type CommandName,
  type CommandPayload,
  type JoinParams,
  type JoinReply,
} from '../../protocol/channel.js';
import type { Visitor } from '../access/tokens.js';
import { Refusal, type JoinHandler, type Peer } from '../channels/channel.js';
import { newId } from '../ids.js';
import { callCommands } from './call-commands.js';
import type { Command } from './command.js';
import type { Conversation } from './conversation.js';
import type { Conversations } from './conversations.js';
import { isCommand, readJoinParams, readPayload, refusal } from './payloads.js';
import { stateCommands } from './state-commands.js';
import type { Member } from './tabs.js';
import { turnCommands } from './turn-commands.js';

const COMMANDS: { [Name in CommandName]?: Command<Name> } = {
  ...turnCommands,
  ...callCommands,
  ...stateCommands,
};

/** Serves the `conversation:*` topics for one visitor's socket. */
export function conversationChannel(conversations: Conversations, visitor: Visitor): JoinHandler {
  return async (topic, rawParams, peer) => {
    if (!topic.startsWith(TOPIC_PREFIX)) return undefined;
    const id = topic.slice(TOPIC_PREFIX.length);
    if (!CLIENT_ID.test(id)) {
      throw refusal('invalid', `A conversation's id must match ${CLIENT_ID.source}.`);
    }
    const params = readJoinParams(rawParams);

    const { conversation, release } = await conversations.lease({ id, ...visitor });
    try {
      const { owner, widgetKey } = conversation.key;
      if (owner !== visitor.owner || widgetKey !== visitor.widgetKey) {
        throw refusal('forbidden', 'This conversation belongs to another visitor.');
      }
      const { member, joined } = await enter(conversation, params, peer);
      return {
        joined,
        handle: (event, payload) => handle(conversation, member, event, payload),
        terminate: () => {
          conversation.tabs.leave(member);
          release();
        },
      };
    } catch (error) {
      release();
      throw error;
    }
  };
}

async function enter(conversation: Conversation, params: JoinParams, peer: Peer) {
  const { tabs, record } = conversation;
  const { pageId } = params;
  const rival = () => {
    const holder = tabs.holderOf(params.tabId);
    return holder?.pageId === pageId ? undefined : holder;
  };
  const probed = rival();
  const silent = probed && !(await tabs.probe(probed)) ? probed : undefined;

  return conversation.run(async () => {
    const entries = await record.after(params.after);
    // No waiting from here on: the snapshot and the subscription must meet with no gap.
    const isDuplicate = rival() !== undefined && rival() !== silent;
    const member: Member = { tabId: isDuplicate ? newId('tab') : params.tabId, pageId, peer };
    tabs.enter(member);

    const { context } = conversation;
    const joined: JoinReply = {
      tabId: member.tabId,
      entries,
      lastSeq: record.lastSeq,
      partial: conversation.loop.partial,
      functions: tabs.offerOf(member.tabId).functions,
      context: context.value,
      contextVersion: context.version,
      ownContextVersion: new Map(context.writers).get(pageId) ?? 0,
    };
    return { member, joined };
  });
}

async function handle(conversation: Conversation, member: Member, event: string, raw: unknown) {
  if (!isCommand(event)) throw refusal('invalid', `There is no command "${event}".`);
  const payload = readPayload(event, raw);
  try {
    return await conversation.run(() => obey(conversation, member, event, payload));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const where = { conversation: conversation.key.id, command: event };
    conversation.services.log.error({ err: error, ...where }, 'command could not be stored');
    throw refusal('unavailable', 'The assistant cannot save anything right now. Try again soon.');
  }
}

async function obey<Name extends CommandName>(
  conversation: Conversation,
  member: Member,
  name: Name,
  payload: CommandPayload<Name>,
): Promise<object> {
  // Another page may have taken the tab while this command waited.
  const holder = conversation.tabs.holderOf(member.tabId);
  if (holder && holder !== member) throw refusal('unavailable', 'Another page has this tab now.');
  return (await COMMANDS[name]?.(conversation, member, payload)) ?? {};
}
