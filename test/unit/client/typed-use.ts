// Compiled in strict mode by listeners.test.ts, and never run.
import type {
  AutopilotClient,
  AutopilotClientEvents,
  AutopilotConnectionError,
  AutopilotFunctionDescriptor,
  ConversationMessage,
} from '../../../src/client/index.js';

/** Unlike assignability, this tells `any` from a real type. */
type Same<Left, Right> = 0 extends 1 & Left
  ? false
  : [Left, Right] extends [Right, Left]
    ? true
    : false;

declare function typeOf<Actual>(value: Actual): { is<Wanted>(same: Same<Actual, Wanted>): void };
declare const client: AutopilotClient;

client.on('status', (status) =>
  typeOf(status).is<'disconnected' | 'connecting' | 'connected'>(true),
);
client.on('completionStream', ({ chunk }) => typeOf(chunk).is<string>(true));
client.once('messageAdded', ({ message }) => typeOf(message).is<ConversationMessage>(true));
client.on('functionRegistered', (given) => typeOf(given).is<AutopilotFunctionDescriptor>(true));
client.on('connectionError', ({ error }) =>
  typeOf(error).is<AutopilotConnectionError | null>(true),
);
client.on('functionConfirmationResolved', ({ decision }) =>
  typeOf(decision).is<'allow' | 'deny'>(true),
);
client.on('functionResponseSent', ({ status }) =>
  typeOf(status).is<'success' | 'error' | 'denied' | 'cancelled' | 'unknown'>(true),
);
typeOf(client.on('interruptAck', () => undefined)).is<() => void>(true);

declare const onInput: (payload: AutopilotClientEvents['userInput']) => void;
client.off('userInput', onInput);
// @ts-expect-error The listener is for another event.
client.on('completionStream', onInput);
// @ts-expect-error There is no such event.
client.on('completionStreamed', () => undefined);
// @ts-expect-error The payload has no such field.
client.on('userInput', ({ text }) => text);
// @ts-expect-error A decision is not a boolean.
client.setConfirmationHandler(() => true);

client.registerFunction({
  name: 'pay',
  description: 'Pays.',
  handler(args: { amount: number }, { signal, callId }) {
    typeOf({ ...args, signal, callId }).is<{
      amount: number;
      signal: AbortSignal;
      callId: string;
    }>(true);
  },
});
