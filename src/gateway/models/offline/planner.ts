import type { Json, JsonObject } from '../../../protocol/json.js';
import type { PastStep, PastTurn, RequestedCall } from '../step.js';
import { ASK_USER, type Action } from './actions.js';
import { clausesOf } from './clauses.js';
import { toArguments, type Field, type Values } from './fields.js';
import { fill, type Filling, type Surroundings } from './filling.js';
import { escaped } from './markdown.js';
import { isNegated, read, type Match } from './matching.js';
import { Memory } from './memory.js';
import { answersIn, MAX_PROMPTS, promptFor, readAnswer, type Prompt } from './questions.js';
import { abilities, fromContext, isSmallTalk, quoted, report, succeeded } from './replies.js';
import { capitalized, sensesOf } from './words.js';

/** Why a step made its call. It is stored with the step, and the next one goes on from it. */
export type Plan = { model: 'offline'; clause: number } & (
  | { to: 'act'; mutates: boolean }
  /** A read-only call that should bring the wanted action, or its id, into view. */
  | { to: 'prepare' }
  | { to: 'choose' }
  | {
      to: 'ask';
      action: string;
      values: Values;
      keys: string[];
      then: 'act' | 'prepare';
      round: number;
    }
);

export interface Move {
  text: string;
  call?: RequestedCall;
  plan?: Plan;
}

/** Matching costs more than linear time in places, and no request to a page is this long. */
const MAX_MESSAGE_CHARACTERS = 2000;
const MAX_ROUNDS = 3;

/** Decides one step from the turn so far. It keeps nothing between steps. */
export class Planner {
  readonly #message: string;
  readonly #clauses: string[];
  readonly #steps: PastStep[];
  readonly #around: Surroundings;
  #at = 0;

  /** `turns` are newest first. */
  constructor(
    private readonly actions: Action[],
    private readonly context: JsonObject,
    private readonly turns: PastTurn[],
    now: Date,
  ) {
    this.#message = turns[0]?.userText ?? '';
    this.#clauses = clausesOf(this.#message.slice(0, MAX_MESSAGE_CHARACTERS));
    this.#steps = turns[0]?.steps ?? [];
    this.#around = { memory: new Memory(context, turns), now };
  }

  next(): Move {
    if (this.#message.length > MAX_MESSAGE_CHARACTERS) {
      return {
        text: `With no language model connected, I can read up to ${MAX_MESSAGE_CHARACTERS} characters. Please send a shorter message.`,
      };
    }
    const last = this.#steps.findLast(({ calls }) => calls.length > 0);
    const [call] = last?.calls ?? [];
    const plan = planOf(last);
    if (!call) return this.#begin();
    // Another model began this turn: to start it again could repeat what it did.
    if (!plan) return { text: report(call, true) };
    this.#at = plan.clause;

    if (call.result.status !== 'success') return this.#stop(report(call, true));
    switch (plan.to) {
      case 'act':
        return succeeded(call)
          ? this.#proceed(report(call, plan.mutates))
          : this.#stop(report(call, true));
      case 'prepare':
        return succeeded(call) ? this.#begin(report(call, false)) : this.#stop(report(call, false));
      case 'choose': {
        const action = this.actions.find(({ name }) => name === answersIn(call.result)[0]);
        if (!action) return this.#stop('No action was chosen, so I did nothing.');
        return this.#pursue(action, fill(this.#clause, action, this.#around));
      }
      case 'ask':
        return this.#takeAnswers(plan, answersIn(call.result));
    }
  }

  get #clause(): string {
    return this.#clauses[this.#at] ?? '';
  }

  /** `done` tells of a detour that this clause has already taken. */
  #begin(done?: string): Move {
    const clause = this.#clause;
    if (isSmallTalk(clause)) return this.#stop(abilities(clause, this.actions));
    if (isNegated(clause)) return this.#proceed('All right, I will leave that alone.');

    const isOpen = this.#callsSoFar.some(
      ({ name, arguments: args }) => name !== ASK_USER && Object.keys(args).length > 0,
    );
    const { direct, detours } = read(clause, this.actions, this.#around, isOpen);
    const [best] = direct;
    if (direct.length > 1) return this.#choose(direct);
    if (best) return this.#pursue(best.action, best.filling);

    const typedAnswer = this.#answerTyped();
    if (typedAnswer) return typedAnswer;
    const known = fromContext(clause, this.context);
    if (known) return this.#proceed(known);
    const detour = detours.find(({ action }) => !this.#hasPrepared(action));
    if (detour) return this.#pursue(detour.action, detour.filling, 'prepare');
    return this.#stop(abilities(clause, this.actions, done));
  }

  /** People answer a form by typing in the composer, which ends its turn and starts this one. */
  #answerTyped(): Move | undefined {
    const asked = this.turns[1]?.steps.at(-1);
    const plan = planOf(asked);
    if (plan?.to !== 'ask' || this.#steps.length > 0) return undefined;
    const action = this.actions.find(({ name }) => name === plan.action);
    const given = asked?.calls[0] ? answersIn(asked.calls[0].result) : [];
    const field = action?.fields.find(({ key }) => key === plan.keys[given.indexOf(null)]);
    if (!action || !field || /^\W*(no|never ?mind|stop|forget it|cancel)\W*$/i.test(this.#clause))
      return undefined;

    const value = readAnswer(this.#clause, field, action, this.#around);
    if (!field.accepts(value)) return undefined;
    const values = { ...this.#withAnswers(plan, action, given), [field.key]: value };
    return this.#pursue(action, { values, ties: {} }, plan.then);
  }

  #choose(matches: Match[]): Move {
    const options = matches.map(({ action }) => ({
      value: action.name,
      label: capitalized(action.label),
    }));
    const prompt: Prompt = { question: 'Which of these do you mean?', kind: 'single', options };
    return { text: '', call: ask([prompt]), plan: { ...this.#place, to: 'choose' } };
  }

  /** Calls the action, or first gets what it lacks. */
  #pursue(
    action: Action,
    { values, ties }: Pick<Filling, 'values' | 'ties'>,
    then: 'act' | 'prepare' = 'act',
    round = 0,
  ): Move {
    const isRefused = (field: Field) =>
      field.key in values && !field.accepts(values[field.key] ?? null);
    let lacking = action.fields.filter(
      (field) =>
        isRefused(field) || (!(field.key in values) && (field.required || field.key in ties)),
    );
    // "Update my profile" with nothing to update is a request for the form.
    if (Object.keys(values).length === 0 && lacking.length === 0 && isEditor(action))
      lacking = action.fields;
    if (lacking.length === 0) {
      const call = { name: action.name, arguments: toArguments(action.fields, values) };
      return { text: '', call, plan: { ...this.#place, to: then, mutates: action.mutates } };
    }

    const thingsFor = (field: Field) =>
      ties[field.key] ?? this.#around.memory.things(field, action);
    const unlisted = lacking.find(
      (field) => field.kind === 'id' && this.#around.memory.latestList(field, action).length === 0,
    );
    const lister = unlisted && round === 0 ? this.#listerFor(unlisted, action) : undefined;
    if (lister) return this.#pursue(lister, { values: {}, ties: {} }, 'prepare');

    const refused = lacking.filter(isRefused);
    const complaint = refused
      .map(({ key, label }) => `${quoted(shown(values[key]))} does not fit ${quoted(label)}.`)
      .join(' ');
    if (refused.length > 0 && round >= MAX_ROUNDS) return this.#stop(`${complaint} I did nothing.`);
    const asked = lacking.slice(0, MAX_PROMPTS);
    const keys = asked.map(({ key }) => key);
    const kept = Object.fromEntries(Object.entries(values).filter(([key]) => !keys.includes(key)));
    return {
      text: complaint,
      call: ask(asked.map((field) => promptFor(field, action, thingsFor(field)))),
      plan: {
        ...this.#place,
        to: 'ask',
        action: action.name,
        values: kept,
        keys,
        then,
        round: round + 1,
      },
    };
  }

  #takeAnswers(plan: Plan & { to: 'ask' }, answers: Json[]): Move {
    const action = this.actions.find(({ name }) => name === plan.action);
    if (!action) return this.#stop('This page no longer offers that action, so I did nothing.');
    const values = this.#withAnswers(plan, action, answers);
    const skipped = action.fields.filter(({ key }) => plan.keys.includes(key) && !(key in values));
    const needed =
      skipped.length === plan.keys.length ? skipped : skipped.filter(({ required }) => required);
    if (needed.length === 0)
      return this.#pursue(action, { values, ties: {} }, plan.then, plan.round);

    const labels = needed.map(({ label }) => quoted(label)).join(', ');
    return this.#stop(
      `I did not run **${escaped(capitalized(action.label))}**, since I have no answer for ${labels}.`,
    );
  }

  #withAnswers(plan: Plan & { to: 'ask' }, action: Action, answers: Json[]): Values {
    const values = { ...plan.values };
    for (const field of action.fields) {
      const answer = answers[plan.keys.indexOf(field.key)] ?? '';
      if (answer !== '') values[field.key] = readAnswer(answer, field, action, this.#around);
    }
    return values;
  }

  /** A read-only action that needs no arguments and lists what the field refers to. */
  #listerFor(field: Field, action: Action): Action | undefined {
    return this.actions.find(
      (other) =>
        !other.mutates &&
        !other.fields.some(({ required }) => required) &&
        other.verbs.some((verb) => sensesOf(verb).some((sense) => /list|search|get/.test(sense))) &&
        other.nouns.some((noun) => noun.endsWith('s')) &&
        [...other.subject].some((noun) => field.concepts.has(noun) || action.subject.has(noun)) &&
        !this.#hasPrepared(other),
    );
  }

  /** Those made for the present clause. */
  get #callsSoFar() {
    return this.#steps.flatMap((step) => (planOf(step)?.clause === this.#at ? step.calls : []));
  }

  #hasPrepared(action: Action): boolean {
    return this.#callsSoFar.some(({ name }) => name === action.name);
  }

  get #place() {
    return { model: 'offline', clause: this.#at } as const;
  }

  #proceed(text: string): Move {
    this.#at += 1;
    if (this.#at >= this.#clauses.length) return { text };
    const move = this.#begin();
    return { ...move, text: [text, move.text].filter(Boolean).join('\n\n') };
  }

  #stop(text: string): Move {
    const undone = this.#clauses.slice(this.#at + 1).map(quoted);
    return {
      text: undone.length > 0 ? `${text}\n\nI did not go on to ${undone.join(', ')}.` : text,
    };
  }
}

function planOf(step: PastStep | undefined): Plan | undefined {
  const plan = step?.opaque as Plan | null | undefined;
  return plan?.model === 'offline' ? plan : undefined;
}

function ask(prompts: Prompt[]): RequestedCall {
  return { name: ASK_USER, arguments: { prompts: prompts as unknown as Json } };
}

const shown = (value: Json | undefined) =>
  typeof value === 'string' ? value : JSON.stringify(value);
const isEditor = (action: Action) =>
  action.mutates && sensesOf(action.verbs[0] ?? '').includes('update');
