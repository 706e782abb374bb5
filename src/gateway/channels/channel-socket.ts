import { Refusal, type Channel, type JoinHandler, type Peer } from './channel.js';
import { decodeFrame, encodeFrame, type Frame } from './frames.js';

export interface Transport {
  send(text: string): void;
  close(code: number, reason: string): void;
}

interface Subscription {
  topic: string;
  joinRef: string | null;
  channel: Channel;
}

type Ending = 'phx_close' | 'phx_error';

const MAX_CHANNELS = 16;
/** Far more than a client that waits for its replies ever has. */
const MAX_WAITING_FRAMES = 200;
const UNMATCHED = { reason: 'unmatched topic' };

/** One client's socket, answering as a Phoenix server does. */
export class ChannelSocket {
  readonly #subscriptions = new Map<string, Subscription>();
  #lastFrame = Promise.resolve();
  #waitingFrames = 0;
  #closed = false;

  constructor(
    private readonly transport: Transport,
    private readonly join: JoinHandler,
    private readonly onCrash: (error: unknown) => void,
  ) {}

  receive(text: string): void {
    if (this.#closed) return;
    const frame = decodeFrame(text);
    if (!frame) return this.#close(1011, 'malformed frame');
    if (frame.topic === 'phoenix' && frame.event === 'heartbeat') {
      return this.#reply(frame, 'ok', {});
    }
    if (this.#waitingFrames >= MAX_WAITING_FRAMES) return this.#close(1008, 'too many frames');

    this.#waitingFrames += 1;
    this.#lastFrame = this.#lastFrame
      .then(() => this.#dispatch(frame))
      .catch(this.onCrash)
      .finally(() => (this.#waitingFrames -= 1));
  }

  /** The transport has gone. */
  closed(): void {
    this.#closed = true;
    for (const subscription of this.#subscriptions.values()) this.#end(subscription);
  }

  async #dispatch(frame: Frame): Promise<void> {
    if (frame.event === 'phx_join') return this.#replace(frame);

    const subscription = this.#subscriptions.get(frame.topic);
    if (!subscription) {
      if (frame.event === 'phx_leave') return this.#reply(frame, 'ok', {});
      return this.#reply({ ...frame, joinRef: null }, 'error', UNMATCHED);
    }
    const stale = frame.joinRef !== null && frame.joinRef !== subscription.joinRef;
    if (stale) return;

    const request = { ...frame, joinRef: subscription.joinRef };
    if (frame.event === 'phx_leave') {
      this.#reply(request, 'ok', {});
      return this.#end(subscription, 'phx_close');
    }
    try {
      const response = await subscription.channel.handle(frame.event, frame.payload);
      if (response) this.#reply(request, 'ok', response);
    } catch (error) {
      if (error instanceof Refusal) return this.#reply(request, 'error', error.response);
      this.onCrash(error);
      this.#end(subscription, 'phx_error');
    }
  }

  /** An earlier channel of the topic ends first, so the join never waits on it. Its close is sent last. */
  async #replace(frame: Frame): Promise<void> {
    const earlier = this.#subscriptions.get(frame.topic);
    if (earlier) this.#end(earlier);
    await this.#subscribe(frame);
    if (earlier) this.#announceEnd(earlier, 'phx_close');
  }

  async #subscribe(frame: Frame): Promise<void> {
    const { topic, joinRef } = frame;
    if (this.#subscriptions.size >= MAX_CHANNELS) {
      return this.#reply(frame, 'error', { reason: 'too many channels joined' });
    }

    const { peer, open } = this.#createPeer();
    let channel: Channel | undefined;
    try {
      channel = await this.join(topic, frame.payload, peer);
    } catch (error) {
      if (error instanceof Refusal) return this.#reply(frame, 'error', error.response);
      this.onCrash(error);
      return this.#reply(frame, 'error', { reason: 'join crashed' });
    }
    if (!channel) return this.#reply({ ...frame, joinRef: null }, 'error', UNMATCHED);
    if (this.#closed) return channel.terminate();

    this.#reply(frame, 'ok', channel.joined);
    const subscription = { topic, joinRef, channel };
    this.#subscriptions.set(topic, subscription);
    open(subscription);
  }

  /** What a channel does before its join is answered is held back, so the reply comes first. */
  #createPeer(): { peer: Peer; open: (subscription: Subscription) => void } {
    type Act = (subscription: Subscription) => void;
    const held: Act[] = [];
    let joined: Subscription | undefined;
    const act: (action: Act) => void = (action) => {
      if (!joined) held.push(action);
      else if (this.#subscriptions.get(joined.topic) === joined) action(joined);
    };
    return {
      peer: {
        push: (event, payload) =>
          act(({ topic, joinRef }) => this.#send({ joinRef, ref: null, topic, event, payload })),
        broadcast: (event, payload) =>
          act(({ topic }) => this.#send({ joinRef: null, ref: null, topic, event, payload })),
        stop: () => act((subscription) => this.#end(subscription, 'phx_close')),
        crash: () => act((subscription) => this.#end(subscription, 'phx_error')),
      },
      open: (subscription) => {
        joined = subscription;
        held.splice(0).forEach(act);
      },
    };
  }

  #end(subscription: Subscription, event?: Ending): void {
    const { topic, channel } = subscription;
    if (this.#subscriptions.get(topic) !== subscription) return;
    this.#subscriptions.delete(topic);
    channel.terminate();
    if (event) this.#announceEnd(subscription, event);
  }

  #announceEnd({ topic, joinRef }: Subscription, event: Ending): void {
    const payload = event === 'phx_error' ? { reason: 'channel_crash' } : {};
    this.#send({ joinRef, ref: joinRef, topic, event, payload });
  }

  #reply(request: Frame, status: 'ok' | 'error', response: object): void {
    this.#send({ ...request, event: 'phx_reply', payload: { status, response } });
  }

  #send(frame: Frame): void {
    if (!this.#closed) this.transport.send(encodeFrame(frame));
  }

  #close(code: number, reason: string): void {
    this.closed();
    this.transport.close(code, reason);
  }
}
