import { collectActions, type PageAction } from '../../registry/collect.js';
import { actionsAllowed, adoptRegistry } from '../../registry/global-registry.js';
import type { ResultView } from './chat.js';

/** The actions that draw their results. One that has left stays known, or its views would go too. */
export class ResultViews {
  /** A new map only when it has a new name, since that redraws the messages. */
  known = new Map<string, ResultView>();
  #looking = false;

  constructor(private readonly onChange: () => void) {}

  learn(actions: PageAction[]): void {
    const { size } = this.known;
    for (const action of actions) if (action.resultView) this.known.set(action.name, action);
    if (this.known.size === size) return;
    this.known = new Map(this.known);
    this.onChange();
  }

  /** A stored result may be on the screen before its action is registered. */
  watch(): void {
    if (!actionsAllowed()) return;
    // A page that writes into the registry tells nobody, but has mostly done so once it has loaded.
    addEventListener('load', this.#look);
    try {
      adoptRegistry().listeners.add(this.#look);
    } catch {
      // The page has put something else in the registry's place. The turn reports that.
    }
    this.#look();
  }

  readonly #look = () => {
    if (this.#looking) return;
    this.#looking = true;
    queueMicrotask(() => {
      this.#looking = false;
      this.learn(collectActions().actions);
    });
  };
}
