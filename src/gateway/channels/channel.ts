/** The client's end of one joined topic. */
export interface Peer {
  push(event: string, payload: object): void;
  /** Ends the channel for good. */
  stop(): void;
  /** Ends the channel so that Phoenix's client joins again. */
  crash(): void;
}

export interface Channel {
  /** The response to the join. */
  joined: object;
  /** Resolves to the response, or to nothing for no reply. A `Refusal` is an error reply; any other throw crashes the channel. */
  handle(event: string, payload: unknown): Promise<object | undefined>;
  /** Called once, however the channel ends. */
  terminate(): void;
}

/** Resolves to nothing for a topic that it does not serve, and throws a `Refusal` to refuse. */
export type JoinHandler = (
  topic: string,
  params: unknown,
  peer: Peer,
) => Promise<Channel | undefined>;

/** An `error` reply. */
export class Refusal extends Error {
  constructor(readonly response: { reason: string; message?: string }) {
    super(response.message ?? response.reason);
  }
}
