// The two actions of every page. The model's arguments say how each call behaves.
import type { AutopilotFunction } from '../../../src/client/index.js';
import { pause } from '../../../src/client/waiting.js';
import { HANDLER_TIMEOUT_MS } from '../../../src/protocol/limits.js';
import type { HandlerRun } from './journal.js';
import type { Page } from './page.js';
import type { World } from './world.js';

const BEHAVIOURS: Record<string, (page: Page, world: World) => unknown> = {
  quick: () => undefined,
  slow: (_page, { dice }) => pause(dice.pick([30, 500, 5000, 40_000])),
  late: () => pause(HANDLER_TIMEOUT_MS + 1000),
  never: () => new Promise(() => undefined),
  throws: () => Promise.reject(new Error('Declined.')),
  writes: (page) => page.changeContext(),
  resolves: (page, { dice }) => {
    setTimeout(page.client.acquireContextResolution(), dice.pick([20, 2000]));
  },
  // As with `location.href = …`, the page lives on for a moment.
  navigates: (page, world) => {
    const leave = () => page.tab.page === page && world.replacePage(page.tab, 200, 'closes');
    world.scheduler.outside.after(world.dice.pick([0, 5, 100]), leave);
  },
  crashes: (page, world) => world.replacePage(page.tab, 200, 'vanishes'),
};

export const MANNERS = [...Object.keys(BEHAVIOURS), 'quick', 'quick', 'quick', 'slow', 'navigates'];

export function actionsOf(page: Page, world: World): AutopilotFunction[] {
  const { journal } = world;
  const action = (name: string, sensitive: boolean): AutopilotFunction => ({
    name,
    description: `The ${name} action.`,
    parameters: { type: 'object' },
    sensitive,
    async handler(args, { callId, signal }) {
      if (!page.program.alive) return;
      const allowed = page.allowed.has(callId);
      const stopped = page.stoppedTurns.has(page.client.getTurn()?.id);
      const run: HandlerRun = { callId, name, arguments: args, page, allowed, stopped };
      journal.runs.push(run);
      journal.note(`runs ${name} ${callId} (${args.manner})`);
      journal.onMoment?.('handler running', page);

      try {
        await BEHAVIOURS[args.manner](page, world);
      } catch (error) {
        if (!signal.aborted) run.outcome = { status: 'error', content: error.message };
        throw error;
      }
      const value = { did: args.serial };
      if (page.program.alive) run.outcome = { status: 'success', content: JSON.stringify(value) };
      return value;
    },
  });
  return [action('look', false), action('pay', true)];
}
