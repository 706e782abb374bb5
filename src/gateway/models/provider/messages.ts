import type {
  LanguageModelV3Message as Message,
  LanguageModelV3ToolResultOutput,
  SharedV3ProviderMetadata as Metadata,
} from '@ai-sdk/provider';
import type { CallResult, CallStatus } from '../../../protocol/record.js';
import type { PastStep } from '../step.js';
import { userParts, type FittedTurn } from './files.js';

/** What a provider attached to a step and wants back. It is stored, so its shape must last. */
export interface StepExtras {
  /** The model that made them. No other is sent them. */
  model: string;
  reasoning: { text: string; metadata?: Metadata }[];
  text?: Metadata;
  /** One for each call, in order. */
  calls: (Metadata | null)[];
}

const STATUS_NOTES: Record<CallStatus, string> = {
  success: '',
  error: '[error]',
  denied: '[denied: it did not run. Do not call it again unless the user asks.]',
  cancelled: '[cancelled]',
  unknown: '[unknown outcome: it may have taken effect. Tell the user, and do not repeat it.]',
};

const TRUNCATED_NOTE = '[truncated: the result was too long, and its end is missing.]';
const NO_REPLY = '(The turn ended here.)';

/** The turns, oldest first, in a form that the strictest provider takes. */
export async function toMessages(turns: FittedTurn[], model: string): Promise<Message[]> {
  const contents = await Promise.all(turns.map(userParts));
  return turns.flatMap(({ steps }, at) => {
    const messages: Message[] = [
      { role: 'user', content: contents[at] ?? [] },
      ...steps.flatMap((step) => stepMessages(step, model)),
    ];
    if (at === turns.length - 1) {
      // A closing assistant message would be taken as text to continue, or be refused.
      while (messages.at(-1)?.role === 'assistant') messages.pop();
    } else if (messages.at(-1)?.role !== 'assistant') {
      // Many chat templates insist that the user and the assistant take turns.
      messages.push({ role: 'assistant', content: [{ type: 'text', text: NO_REPLY }] });
    }
    return messages;
  });
}

function stepMessages({ text, calls, opaque }: PastStep, model: string): Message[] {
  const stored = opaque as StepExtras | null | undefined;
  const attached = stored?.model === model ? stored : undefined;
  const hasText = text.trim() !== '';
  if (!hasText && calls.length === 0) return [];

  const reply: Message = {
    role: 'assistant',
    content: [
      ...(attached?.reasoning ?? []).map((thought) => ({
        type: 'reasoning' as const,
        text: thought.text,
        providerOptions: thought.metadata,
      })),
      ...(hasText ? [{ type: 'text' as const, text, providerOptions: attached?.text }] : []),
      ...calls.map((call, at) => ({
        type: 'tool-call' as const,
        toolCallId: call.id,
        toolName: acceptedName(call.name),
        input: call.arguments,
        providerOptions: attached?.calls[at] ?? undefined,
      })),
    ],
  };
  const results = calls.map((call) => ({
    type: 'tool-result' as const,
    toolCallId: call.id,
    toolName: acceptedName(call.name),
    output: toOutput(call.result),
  }));
  return results.length > 0 ? [reply, { role: 'tool', content: results }] : [reply];
}

/** A model can invent a name that its own provider then refuses to see in the history. */
function acceptedName(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
}

function toOutput({ status, content, truncated }: CallResult): LanguageModelV3ToolResultOutput {
  const lines = [STATUS_NOTES[status], content, truncated ? TRUNCATED_NOTE : ''];
  const value = lines.filter((line) => line.trim()).join('\n') || '[done, with no output]';
  return { type: status === 'error' ? 'error-text' : 'text', value };
}
