import { nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';

/** Lit 3.3's `repeat` leaves a marker behind for each item that goes. `nothing` sweeps them up. */
export function listById<Item extends { id: string }>(
  items: readonly Item[],
  draw: (item: Item) => unknown,
) {
  return items.length > 0 ? repeat(items, ({ id }) => id, draw) : nothing;
}
