import type { AskUserAnswer, AskUserPrompt } from './prompts.js';
import type { CallResult, CallWait, DroppedAction, Entry, RecordedCall } from './record.js';

export interface OpenCall extends RecordedCall {
  wait?: CallWait;
  openedAt?: number;
  claimedAt?: number;
  answers: Record<string, AskUserAnswer>;
  result?: CallResult;
}

export interface OpenTurn {
  id: string;
  /** Where the turn begins in the record. */
  seq: number;
  tabId: string;
  prepare: boolean;
  started: boolean;
  /** It queued behind another turn. */
  waited: boolean;
  steps: number;
  dropped: DroppedAction[];
  /** The reply that the model is producing now. */
  streamingId?: string;
  /** The calls of the latest step. They run one at a time, in this order. */
  calls: OpenCall[];
}

/** The unfinished turns of a conversation. Both ends derive them from the record in this one way. */
export class OpenTurns {
  #turns: OpenTurn[] = [];

  get all(): readonly OpenTurn[] {
    return this.#turns;
  }

  get running(): OpenTurn | undefined {
    return this.#turns.find((turn) => turn.started);
  }

  /** The running turn's first call without a result. */
  get currentCall(): OpenCall | undefined {
    return this.running?.calls.find((call) => !call.result);
  }

  get unansweredPrompts(): AskUserPrompt[] {
    const call = this.currentCall;
    if (call?.wait?.on !== 'answers') return [];
    return call.wait.prompts.filter((prompt) => !(prompt.id in call.answers));
  }

  apply(entry: Entry): void {
    if (entry.type === 'turn_queued') {
      const { turnId: id, seq, tabId, prepare } = entry;
      const progress = { started: false, waited: false, steps: 0, dropped: [], calls: [] };
      this.#turns.push({ id, seq, tabId, prepare, ...progress });
      return;
    }

    const turn = this.#turns.find(({ id }) => id === entry.turnId);
    if (!turn) return;
    switch (entry.type) {
      case 'turn_started':
        turn.started = true;
        turn.waited = entry.waited;
        break;
      case 'actions_dropped':
        turn.dropped.push(...entry.dropped);
        break;
      case 'step_started':
        turn.steps += 1;
        turn.streamingId = entry.messageId;
        turn.calls = [];
        break;
      case 'step_ended':
        turn.streamingId = undefined;
        turn.calls = entry.calls.map((call) => ({ ...call, answers: {} }));
        break;
      case 'turn_ended':
        this.#turns = this.#turns.filter((other) => other !== turn);
        break;
      default:
        applyToCall(turn, entry);
    }
  }
}

function applyToCall(turn: OpenTurn, entry: Entry): void {
  const call = 'callId' in entry && turn.calls.find(({ id }) => id === entry.callId);
  if (!call) return;
  switch (entry.type) {
    case 'call_opened':
      call.wait = entry.wait;
      call.openedAt = entry.at;
      break;
    case 'call_claimed':
      call.claimedAt = entry.at;
      break;
    case 'prompt_answered':
      call.answers[entry.promptId] = entry.answer;
      break;
    case 'call_ended':
      call.result = entry.result;
      break;
  }
}

/** Whether only the visitor can move this call on: it shows a question or a confirmation. */
export function awaitsVisitor(call: OpenCall): boolean {
  if (!call.wait || call.result) return false;
  return call.wait.on === 'answers' || (call.wait.confirm && call.claimedAt === undefined);
}
