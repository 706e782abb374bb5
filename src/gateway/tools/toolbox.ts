import type { Offer } from '../../protocol/channel.js';
import { MAX_OFFERED_ACTIONS, MAX_REASON_CHARACTERS } from '../../protocol/limits.js';
import type { DroppedAction } from '../../protocol/record.js';
import { askUser } from './ask-user.js';
import { clientAction, type UntrustedFunction } from './client-action.js';
import type { Tool } from './tool.js';
import { visibleText } from './visible-text.js';

/** The tools that a step may call, and the page's actions that were left out. */
export interface Toolbox {
  tools: ReadonlyMap<string, Tool>;
  dropped: DroppedAction[];
}

const MAX_NAME_CHARACTERS = 100;
const TOO_MANY = `Only ${MAX_OFFERED_ACTIONS} actions are offered at a time. Raise its priority, or register fewer.`;

const toolboxes = new WeakMap<Offer, Toolbox>();

export function toolboxFor(offer: Offer): Toolbox {
  const toolbox = toolboxes.get(offer) ?? screen(offer);
  toolboxes.set(offer, toolbox);
  return toolbox;
}

function screen(offer: Offer): Toolbox {
  const tools = new Map<string, Tool>();
  const dropped = [...offer.dropped];

  for (const declared of byPriority(offer.functions)) {
    const name = typeof declared.name === 'string' ? declared.name : '';
    try {
      if (tools.size === MAX_OFFERED_ACTIONS) throw new Error(TOO_MANY);
      if (tools.has(name)) throw new Error('An earlier action has this name.');
      const revision = Object.hasOwn(offer.revisions, name) ? offer.revisions[name] : undefined;
      tools.set(name, clientAction(declared, revision ?? ''));
    } catch (error) {
      dropped.push({ name, reason: (error as Error).message });
    }
  }

  tools.set(askUser.declaration.name, askUser);
  return { tools, dropped: dropped.map(fitForRecord) };
}

/** The sort is stable, so equals stay in registration order. */
function byPriority(functions: UntrustedFunction[]): UntrustedFunction[] {
  const rank = ({ priority }: UntrustedFunction) => (typeof priority === 'number' ? priority : 0);
  return functions.toSorted((left, right) => rank(right) - rank(left));
}

function fitForRecord({ name, reason }: DroppedAction): DroppedAction {
  return {
    name: visibleText(name).slice(0, MAX_NAME_CHARACTERS),
    reason: visibleText(reason).slice(0, MAX_REASON_CHARACTERS),
  };
}
