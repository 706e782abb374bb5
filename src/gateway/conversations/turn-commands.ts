import { MAX_QUEUED_MESSAGES } from '../../protocol/limits.js';
import { awaitsVisitor } from '../../protocol/open-turns.js';
import { newId } from '../ids.js';
import type { CommandSet } from './command.js';
import type { Conversation } from './conversation.js';
import { refusal } from './payloads.js';
import type { Draft } from './record.js';
import type { Member } from './tabs.js';

type Names = 'message' | 'retry' | 'ready' | 'interrupt' | 'abandon';

export const turnCommands: CommandSet<Names> = {
  async message(conversation, sender, { id, content, prepare }) {
    const { key, record, loop, services } = conversation;
    if (await services.store.turns.hasMessage(key.id, id)) return;
    if (record.turns.all.length > MAX_QUEUED_MESSAGES) {
      throw refusal(
        'queue_full',
        `${MAX_QUEUED_MESSAGES} messages are already waiting. Send this one after the next reply.`,
      );
    }

    // Writing over an open confirmation or question is the visitor's way to move on.
    const { running, currentCall } = record.turns;
    if (running && currentCall && awaitsVisitor(currentCall)) await loop.stop(running);
    await queueTurn(conversation, sender, prepare, { id, content });
  },

  async retry(conversation, sender, { turnId, prepare }) {
    const { key, record, services } = conversation;
    const [last] = await services.store.turns.upTo(key.id, record.lastSeq, 1);
    if (last?.id !== turnId || last.outcome !== 'failed') return;
    await queueTurn(conversation, sender, prepare);
  },

  ready({ record, loop }, sender, { turnId }) {
    const turn = record.turns.running;
    if (turn?.id === turnId && turn.tabId === sender.tabId) loop.markReady(turn);
  },

  async interrupt({ record, loop }, _sender, { turnId }) {
    const turn = record.turns.all.find(({ id }) => id === turnId);
    if (turn) await loop.stop(turn);
  },

  async abandon({ record, loop, tabs }, sender) {
    for (const turn of [...record.turns.all]) await loop.stop(turn);
    tabs.broadcast('abandoned', {}, sender);
  },
};

async function queueTurn(
  { record, tabs }: Conversation,
  { tabId }: Member,
  prepare = false,
  message?: { id: string; content: string },
): Promise<void> {
  const turnId = newId('turn');
  const annex = { offer: tabs.offerOf(tabId) };
  const drafts: Draft[] = [{ type: 'turn_queued', turnId, tabId, prepare, message, annex }];
  if (record.turns.all.length === 0) drafts.push({ type: 'turn_started', turnId, waited: false });
  await record.append(...drafts);
}
