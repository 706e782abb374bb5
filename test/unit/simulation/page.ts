// One page load: a real client, and the visitor in front of it.
import { AutopilotClient } from '../../../src/client/index.js';
import { ClientCore } from '../../../src/client/core.js';
import type { PageHost } from '../../../src/client/host.js';
import type { Decision, FunctionRequest } from '../../../src/client/types.js';
import { pause } from '../../../src/client/waiting.js';
import { WIDGET_KEY } from './disk.js';
import { actionsOf } from './handlers.js';
import type { SentMessage } from './journal.js';
import { Program } from './scheduler.js';
import { Witness } from './witness.js';
import type { World } from './world.js';

export interface Tab {
  name: string;
  storage: Map<string, string>;
  /** Absent between two pages, and once the tab is closed. */
  page?: Page;
  /** The page that Back would bring out of the browser's cache. */
  cached?: Page;
  closed?: boolean;
}

export class Page {
  readonly program: Program;
  readonly window = new EventTarget();
  client?: AutopilotClient;
  witness?: Witness;
  readonly allowed = new Set<string>();
  readonly stoppedTurns = new Set<string>();
  /** What the visitor has asked of the client and is still waiting for. */
  readonly awaited = new Set<{ what: string }>();
  #dock?: { callId: string; close(decision: Decision): void };

  constructor(
    private readonly world: World,
    readonly tab: Tab,
  ) {
    this.program = new Program(`${tab.name}/p${world.pages.length}`, world.scheduler);
    this.program.after(0, () => this.#load());
  }

  /** Has the visitor do something, as a task of this page. */
  act(deed: (page: Page) => void) {
    if (this.program.state !== 'running') return;
    this.program.after(0, () => this.client && deed(this));
  }

  /** As in a browser, `pageshow` comes before the timers that fell due meanwhile. */
  returnFromCache() {
    const event = Object.assign(new Event('pageshow'), { persisted: true });
    this.program.revive(() => this.window.dispatchEvent(event));
  }

  send(content = `Message ${this.world.journal.messages.length}`) {
    const message: SentMessage = { content, page: this };
    this.world.journal.messages.push(message);
    this.#await(content, this.client.sendMessage(content)).then((ok) => {
      if (this.program.alive) message.fate = ok ? 'acknowledged' : 'refused';
    });
  }

  stop() {
    const turn = this.client.getTurn();
    if (turn?.status === 'running') this.stoppedTurns.add(turn.id);
    this.#await('Stop', this.client.interrupt());
  }

  retry() {
    this.#await('Retry', this.client.retry());
  }

  decide(decision: Decision) {
    if (!this.#dock) return;
    this.world.journal.note(`decides: ${decision} ${this.#dock.callId}`);
    if (decision === 'allow') this.allowed.add(this.#dock.callId);
    this.#dock.close(decision);
    this.#dock = undefined;
  }

  answer() {
    for (const { id } of this.client.getAskUserPrompts()) {
      const answer = this.world.dice.chance(0.2) ? null : this.program.name;
      this.#await('an answer', this.client.answerAskUser(id, answer));
    }
  }

  /** A key of its own, one that every page fights over, and an item in a shared list. */
  changeContext() {
    const { contextKeys } = this.world.journal;
    const key = `key${contextKeys.length}`;
    contextKeys.push({ key, page: this });
    this.client.updateContext((draft) => {
      draft[key] = true;
      draft.latest = key;
      (draft.list ??= []).push(key);
    });
  }

  #load() {
    const { world } = this;
    const options = {
      server: 'http://gateway.invalid',
      widgetKey: WIDGET_KEY,
      storage: this.#guard(world.storage),
      tabStorage: this.#guard(this.tab.storage),
      WebSocket: world.network.socketClassFor(this),
    };
    const { hosted } = world.scenario;
    const client = new AutopilotClient(new ClientCore(options, hosted ? this.#host() : undefined));
    this.client = client;
    this.witness = new Witness(this, world.journal);
    if (!hosted) client.setConfirmationHandler((request) => this.#confirm(request));
    for (const action of actionsOf(this, world)) client.registerFunction(action);

    client.on('askUserRequired', () => this.#attend('question shown', () => this.answer()));
    client.on('functionConfirmationResolved', ({ request }) => {
      if (this.#dock?.callId === request.id) this.#dock = undefined;
    });
    client.on('error', ({ context }) => {
      if (context === 'turn') this.#attend('failure shown', () => this.retry());
    });
    // The first attempt may fail, and the client then keeps trying.
    client.connect().catch(() => undefined);
  }

  /** Stands in for the widget's, which needs a DOM. With a host, a turn waits for its page. */
  #host(): PageHost {
    return {
      lendActions: () => undefined,
      assertUnmoved: () => undefined,
      handBack: () => undefined,
      confirm: (request) => this.#confirm(request),
      describePage: async (signal) => {
        await pause(60, signal);
        const { conversation, functions } = AutopilotClient.coreOf(this.client);
        if (!signal.aborted && conversation.ownTurn) functions.lend([], [], true);
      },
    };
  }

  #confirm({ id: callId }: FunctionRequest) {
    return new Promise<Decision>((close) => {
      this.#dock = { callId, close };
      const decision = this.world.healed || this.world.dice.chance(0.85) ? 'allow' : 'deny';
      this.#attend('dock shown', () => this.#dock?.callId === callId && this.decide(decision));
    });
  }

  /** The visitor mostly responds in a while, and sometimes leaves it to the scenario. */
  #attend(moment: string, respond: () => void) {
    const { dice, journal, healed } = this.world;
    journal.onMoment?.(moment, this);
    if (healed || dice.chance(0.85)) setTimeout(respond, dice.pick([1, 50, 600, 3000]));
  }

  #await(what: string, promise: Promise<void>) {
    const waiting = { what };
    this.world.journal.note(`the visitor gives ${what}`);
    this.awaited.add(waiting);
    const settled = promise.then(
      () => true,
      () => false,
    );
    return settled.finally(() => this.awaited.delete(waiting));
  }

  /** A page that dies in the middle of a task writes nothing more. */
  #guard(values: Map<string, string>) {
    return {
      getItem: (key: string) => values.get(key),
      setItem: (key: string, value: string) => void (this.program.alive && values.set(key, value)),
      removeItem: (key: string) => void (this.program.alive && values.delete(key)),
    };
  }
}
