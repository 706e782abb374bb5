import type { Rating } from '../protocol/record.js';
import type { ClientCore } from './core.js';

/**
 * Rates a finished turn; `null` withdraws. Each call replaces the whole rating, comment included.
 * It resolves once stored, by when the turn's last reply has it. Waits for a connection.
 */
export async function rateTurn(core: ClientCore, turnId: string, rating: Rating | null) {
  await core.link.request('rate', { turnId, rating });
}
