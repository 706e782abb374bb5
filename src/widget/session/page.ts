import type { ClientCore } from '../../client/core.js';
import type { PageHost } from '../../client/host.js';
import type { CheckedFunction } from '../../client/state/function-table.js';
import type { Decision, FunctionRequest } from '../../client/types.js';
import type { Attachment } from '../../protocol/attachments.js';
import { MAX_REPORTED_DROPS } from '../../protocol/limits.js';
import { collectActions, collectContexts, type PageAction } from '../../registry/collect.js';
import { Dock } from './dock.js';
import { NavigationWatch } from './navigation-watch.js';
import { PageRest, placeNow } from './page-rest.js';
import { ResultViews } from './result-views.js';

/** The registry leaves 1 KB of the context for the `page` key. */
const MAX_PATH_CHARACTERS = 500;
const MAX_TITLE_CHARACTERS = 120;

/** Shows a client the page that it is on: its actions, its context and its visitor's consent. */
export class Page implements PageHost {
  readonly dock = new Dock(() => this.core().changes.notify());
  readonly navigation = new NavigationWatch();
  readonly rest = new PageRest(this.navigation);
  readonly resultViews = new ResultViews(() => this.core().changes.notify());
  /** How often the user has changed. */
  visit = 0;
  onUserChange?: () => void;
  #actions: PageAction[] = [];
  readonly #warned = new Set<string>();

  /** The client is made after its host, so it is looked up at each use. */
  constructor(private readonly core: () => ClientCore) {}

  /** What the visitor writes is about the page that they have in front of them. */
  markAtRest(): void {
    if (!this.core().conversation.ownTurn) this.rest.mark();
  }

  lendActions(): void {
    this.#lend(false);
  }

  async describePage(signal: AbortSignal): Promise<void> {
    await this.rest.wait(signal);
    // Only the tab whose turn is running writes, so tabs never fight.
    if (signal.aborted || !this.core().conversation.ownTurn) return;
    this.#lend(true);
    this.#writeContext();
  }

  async confirm(
    request: FunctionRequest,
    assertOffered: () => void,
    signal: AbortSignal,
  ): Promise<Decision> {
    const { tab, functions } = this.core();
    const { id: callId, name } = request;
    if (tab.state.consent?.callId !== callId)
      tab.update({ consent: { callId, place: placeNow() } });

    const { table } = functions;
    const descriptor = table.get(name)?.descriptor;
    const lent = table.registered.has(name) ? [] : this.#actions;
    const action = lent.find((candidate) => candidate.name === name);
    // A copy, so that the page's code cannot make the dock show other arguments.
    const checked = await action?.check(structuredClone(request.arguments));
    signal.throwIfAborted();
    const confirmation = {
      callId,
      name,
      title: descriptor?.title ?? name.replaceAll('_', ' '),
      arguments: request.arguments,
      schema: descriptor?.parameters,
      ...(action && checked && 'value' in checked && ownWords(action, checked.value, callId)),
    };
    return this.dock.ask(confirmation, assertOffered, signal);
  }

  assertUnmoved(callId: string): void {
    const { consent } = this.core().tab.state;
    if (consent?.callId !== callId || consent.place === placeNow()) return;
    throw new Error('The page changed before the action was confirmed. It did not run.');
  }

  forgetUser(): void {
    this.visit++;
    this.onUserChange?.();
  }

  handBack(text: string, attachments: readonly Attachment[] = []): void {
    const { tab, changes } = this.core();
    const { draft, draftAttachments = [] } = tab.state;
    tab.update({
      draft: [text, draft].filter(Boolean).join('\n\n'),
      draftAttachments: [...attachments, ...draftAttachments],
    });
    changes.notify();
  }

  #lend(describes: boolean): void {
    const { actions, dropped } = collectActions();
    const { events, functions } = this.core();
    this.#actions = actions;
    this.resultViews.learn(actions);
    const reported = dropped.slice(0, MAX_REPORTED_DROPS);
    events.batch(() => functions.lend(actions.map(asFunction), reported, describes));
  }

  /** Replaces what any page wrote before. Keys that a site set through the client stay. */
  #writeContext(): void {
    const { context, visitor } = this.core();
    const { values, failures } = collectContexts();
    for (const { key, reason } of failures) {
      this.#warnOnce(`Appilot: the context "${key}" is left out. ${reason}`);
    }
    const page = {
      path: location.pathname.slice(0, MAX_PATH_CHARACTERS),
      title: document.title.slice(0, MAX_TITLE_CHARACTERS),
    };
    const stale = visitor.collectedKeys.filter((key) => !Object.hasOwn(values, key));
    const kept = Object.entries(context.value).filter(([key]) => !stale.includes(key));
    context.set({ ...Object.fromEntries(kept), ...values, page });
    // The stale ones are remembered until the gateway has dropped them: this page may go first.
    const held = stale.filter((key) => Object.hasOwn(context.accepted, key));
    visitor.collectedKeys = [...held, ...Object.keys(values)];
  }

  #warnOnce(warning: string): void {
    if (!this.#warned.has(warning)) console.warn(warning);
    this.#warned.add(warning);
  }
}

/** What the action itself adds to the dock. */
function ownWords({ summary, confirmationView }: PageAction, args: unknown, callId: string) {
  const view = (signal: AbortSignal) => confirmationView?.(args, { callId, signal });
  return { summary: summary(args), view: confirmationView && view };
}

function asFunction(action: PageAction): CheckedFunction {
  const { name, title, description, priority } = action;
  return {
    name,
    title,
    description,
    priority,
    parameters: action.schema,
    sensitive: !action.readOnly,
    handler: (args, options) => action.execute(args, options),
    async check(args) {
      const checked = await action.check(args);
      if ('value' in checked) return checked.value;
      throw new Error(`It did not run, because the arguments are invalid: ${checked.problem}`);
    },
  };
}
