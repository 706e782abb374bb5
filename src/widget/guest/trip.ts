/** What a framework calls on a parent, and what throws if the child it names has left. */
const CHILD_METHODS = ['insertBefore', 'moveBefore', 'removeChild', 'replaceChild'];

/** A stay of the widget away from where the page put it. Ending it leaves no trace. */
export class Trip {
  /** Keeps the widget's place. */
  readonly bookmark = new Comment();
  /** Stands beside the widget, and tells its removal from the emptying of its new parent. */
  readonly #witness = new Comment();
  readonly #home: ParentNode;
  readonly #slot: string;
  readonly #carriedTokens: string[] = [];

  /** `recall` must end the trip. */
  constructor(
    private readonly widget: HTMLElement,
    readonly destination: Element,
    recall: () => void,
  ) {
    this.#home = widget.parentNode as ParentNode;
    this.#slot = widget.slot;
    const tokens = tokensOf(widget);
    widget.before(this.bookmark);

    const { parent, slot } = entranceOf(destination);
    parent.append(this.#witness);
    this.#setSlot(slot);
    moveBefore(widget, this.#witness);
    this.#carry(tokens);
    this.#answerForTheAbsent(recall);
  }

  get isUndisturbed(): boolean {
    return this.widget.isConnected && this.bookmark.isConnected && !this.#wasTaken;
  }

  /** The page has itself removed the widget, or given it a new place. */
  get #wasTaken(): boolean {
    const parent = this.#witness.parentNode;
    return parent !== null && parent !== this.widget.parentNode;
  }

  end(): void {
    const { widget, bookmark } = this;
    for (const method of CHILD_METHODS) Reflect.deleteProperty(this.#home, method);
    for (const token of this.#carriedTokens) widget.style.removeProperty(token);
    this.#setSlot(this.#slot);
    // A widget that its tag placed belongs to no view, so it outlasts any sweep.
    if (this.#home === document.documentElement && !bookmark.parentNode) {
      this.#home.append(bookmark);
    }
    if (!this.#wasTaken) moveBefore(widget, bookmark);
    bookmark.remove();
    this.#witness.remove();
  }

  #setSlot(name: string): void {
    if (name) this.widget.slot = name;
    else this.widget.removeAttribute('slot');
  }

  /** Tokens that came from an ancestor, or from a rule that cannot reach into a shadow root. */
  #carry(tokens: Map<string, string>): void {
    const here = tokensOf(this.widget);
    for (const [token, value] of tokens) {
      if (here.get(token) === value) continue;
      this.widget.style.setProperty(token, value);
      this.#carriedTokens.push(token);
    }
  }

  /** React and Vue take their elements to be where they left them. So it is, just in time. */
  #answerForTheAbsent(recall: () => void): void {
    const home = this.#home;
    for (const method of CHILD_METHODS) {
      const original = Reflect.get(home, method) as ((...nodes: Node[]) => Node) | undefined;
      if (!original) continue;
      Reflect.set(home, method, (...nodes: Node[]) => {
        if (nodes.includes(this.widget)) recall();
        return original.apply(home, nodes);
      });
    }
  }
}

/** A component's dialog is entered through its slot, where the page's rules and queries still reach. */
function entranceOf(dialog: Element): { parent: Element; slot: string } {
  const root = dialog.getRootNode();
  const slots = [...dialog.querySelectorAll('slot')].filter((slot) => slot.assignedNodes().length);
  const slot = slots.find(({ name }) => !name) ?? slots[0];
  if (slot && root instanceof ShadowRoot) return { parent: root.host, slot: slot.name };
  return { parent: dialog, slot: '' };
}

function tokensOf(widget: Element): Map<string, string> {
  const style = getComputedStyle(widget);
  const names = [...style].filter((name) => name.startsWith('--appilot-'));
  return new Map(names.map((name) => [name, style.getPropertyValue(name)]));
}

/** `moveBefore` keeps the focus and the scroll positions. Safari has yet to get it. */
function moveBefore(widget: Element, mark: Comment): void {
  const parent = mark.parentNode as Partial<ParentNode> | null;
  if (!parent) widget.remove();
  else if (parent.moveBefore && widget.isConnected && mark.isConnected) {
    parent.moveBefore(widget, mark);
  } else mark.before(widget);
}
