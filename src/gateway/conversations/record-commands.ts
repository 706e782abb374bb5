import { jsonEqual } from '../../protocol/json.js';
import { PAGE_TURNS } from '../../protocol/limits.js';
import type { Rating } from '../../protocol/record.js';
import type { CommandSet } from './command.js';
import { refusal } from './payloads.js';

export const recordCommands: CommandSet<'earlier' | 'rate'> = {
  earlier: ({ record }, _sender, { before }) => record.page(PAGE_TURNS, before),

  async rate({ key, record, services }, _sender, { turnId, rating: given }) {
    const turn = await services.store.turns.find(key.id, turnId);
    if (!turn?.outcome) throw refusal('invalid', 'This conversation has no such finished turn.');
    const rating = given && tidy(given);
    if (jsonEqual(rating, turn.rating)) return;
    await record.append({ type: 'turn_rated', turnId, rating });
  },
};

function tidy({ value, comment: typed }: Rating): Rating {
  const comment = typed?.trim();
  return comment ? { value, comment } : { value };
}
