/** Seeded chance, for the small choices that a scenario leaves open. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1) | 1;
  }

  /** From 0 up to 1, by xorshift. */
  fraction() {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  chance(probability: number) {
    return this.fraction() < probability;
  }

  below(limit: number) {
    return Math.floor(this.fraction() * limit);
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.below(items.length)];
  }
}
