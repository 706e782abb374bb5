import { AutopilotConnectionError, type ConnectionErrorKind } from '../connection-error.js';
import type { Refused } from './link.js';

type Advice = [kind: ConnectionErrorKind, hint: string];

const ADVICE: Partial<Record<string, Advice>> = {
  forbidden: ['auth', 'Leave "conversationId" out, or use the storage or identity that began it.'],
  invalid: ['protocol', 'Check "conversationId", or leave it out.'],
  unsupported_protocol: ['protocol', 'Upgrade the gateway, or load widget.js from it.'],
};

const OTHERWISE: Advice = ['server', "See the gateway's log. The client tries again by itself."];

export function joinFailure({ reason, message }: Refused, url: string): AutopilotConnectionError {
  const [kind, hint] = ADVICE[reason] ?? OTHERWISE;
  return new AutopilotConnectionError({ kind, message, hint, url });
}
