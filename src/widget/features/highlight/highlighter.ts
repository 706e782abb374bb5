import type { FeatureHost } from '../../panel/view.js';
import { onDemand } from '../on-demand.js';
import { highlightStyles } from './highlighter.styles.js';
import { languagesFor } from './languages.js';

/** A block is coloured in one task, and some grammars are quadratic in the length of a line. */
const MAX_CHARACTERS = 12_000;
const MAX_LINE_CHARACTERS = 1000;

const loadEngine = onDemand(() => import('./engine.js'));

/** Colours finished code blocks as they come into view. */
export default class Highlighter {
  static styles = highlightStyles;

  readonly #host: FeatureHost;
  readonly #sightings = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) void this.#colour(target);
  });
  /** The blocks whose grammar could not be fetched. */
  readonly #failed = new Set<Element>();

  constructor(host: FeatureHost) {
    this.#host = host;
  }

  add(pre: Element): void {
    const source = codeOf(pre).textContent;
    if (languagesOf(pre).length === 0 || source.length > MAX_CHARACTERS) return;
    if (source.split('\n').some(({ length }) => length > MAX_LINE_CHARACTERS)) return;
    this.#sightings.observe(pre);
  }

  async #colour(pre: Element): Promise<void> {
    this.#sightings.unobserve(pre);
    const highlight = await this.#prepare(pre);
    if (!highlight) return;
    await nothingSelected();
    const code = codeOf(pre);
    code.replaceChildren(highlight(code.textContent));
  }

  async #prepare(pre: Element): Promise<((source: string) => Node) | undefined> {
    const languages = languagesOf(pre);
    const grammars = languages.map(async ({ name, load }) => ({ name, ...(await load()) }));
    try {
      const [engine, ...loaded] = await Promise.all([loadEngine(), ...grammars]);
      for (const grammar of loaded) engine.learn(grammar.name, grammar.default);
      return (source) => engine.highlighted(languages[0]?.name ?? '', source);
    } catch {
      const { complain, text } = this.#host.view;
      if (this.#failed.add(pre).size === 1) complain(text.featureFailed, this.#retry);
      return undefined;
    }
  }

  readonly #retry = () => {
    for (const pre of this.#failed) this.#sightings.observe(pre);
    this.#failed.clear();
  };
}

const codeOf = (pre: Element) => pre.querySelector('code') as HTMLElement;
const languagesOf = (pre: Element) => languagesFor(pre.getAttribute('data-language') ?? '');

/** New nodes would end a selection, and browsers differ on where one lies in a shadow root. */
async function nothingSelected(): Promise<void> {
  while (getSelection()?.toString()) {
    await new Promise((resolve) => {
      document.addEventListener('selectionchange', resolve, { once: true });
    });
  }
}
