// One run: play the scenario, heal the world, let it settle, and judge it.
import { AutopilotClient } from '../../../src/client/index.js';
import { VISITOR_WAIT_MS } from '../../../src/protocol/limits.js';
import { awaitsVisitor } from '../../../src/protocol/open-turns.js';
import { noteStatesReached } from './coverage.js';
import { DiskFault, readRecord } from './disk.js';
import { openTurns } from './gateway.js';
import { entriesOf, violationsOf } from './invariants.js';
import { LAST_MESSAGE } from './model.js';
import type { Page } from './page.js';
import type { Scenario } from './scenario.js';
import { play } from './steps.js';
import { World } from './world.js';

/** Shorter than the wait for a visitor, so that a lost question or dock counts as stuck. */
const LONGEST_SILENCE_MS = 5 * 60_000;
/** Past the slowest handler, whose result may still be to come when all else is quiet. */
const AFTERMATH_MS = 65_000;

export async function runScenario(scenario: Scenario) {
  const world = new World(scenario);
  const { journal, scheduler } = world;
  const onRejection = (error: Error) => {
    if (!(error instanceof DiskFault)) journal.violate(`Unhandled rejection: ${error?.stack}`);
  };
  const earlierListeners = process.listeners('unhandledRejection');
  process.removeAllListeners('unhandledRejection').on('unhandledRejection', onRejection);
  try {
    world.openTab();
    for (const step of scenario.steps) await play(world, step);
    await scheduler.run(world.dice.pick([1, 500, 5000]));
    await healAndJudge(world);
  } catch (error) {
    journal.violate(`Uncaught: ${error.stack}`);
  } finally {
    scheduler.close();
    process.off('unhandledRejection', onRejection);
    for (const listener of earlierListeners) process.on('unhandledRejection', listener);
  }
  return journal;
}

async function healAndJudge(world: World) {
  const { journal, scheduler, dice } = world;
  world.heal();
  for (const { page } of world.openTabs) {
    page.act(() => page.decide('allow'));
    page.act(() => page.answer());
  }
  await settle(world);
  await scheduler.run(AFTERMATH_MS);
  await settle(world);

  dice.pick(world.openTabs).page?.act((page) => page.send(LAST_MESSAGE));
  await settle(world);

  const record = readRecord();
  const outcomes = [
    entriesOf(record, 'call_ended').at(-1)?.result.status,
    entriesOf(record, 'turn_ended').at(-1)?.outcome,
  ];
  if (outcomes.join() !== 'success,completed') {
    journal.violate(`After healing, a new message and its call ended as: ${outcomes}.`);
  }
  const fresh = world.openTab();
  await settle(world);
  for (const page of world.openTabs.map((tab) => tab.page)) page.witness.checkServings();
  for (const violation of violationsOf(world, record, fresh)) journal.violate(violation);
  noteStatesReached(world, record);
}

/** Runs for as long as the record grows. */
async function settle(world: World) {
  const { scheduler, journal } = world;
  const startedAt = Date.now();
  let waits: string[];
  for (let pause = 1000; ; pause = Math.min(pause * 2, 16_000)) {
    await scheduler.run(pause);
    waits = [...whatIsAwaited(world)];
    if (waits.length === 0) return;
    const movedAt = Math.max(readRecord().at(-1)?.at ?? 0, startedAt);
    const patience = LONGEST_SILENCE_MS + (dockWentWithItsTab(world) ? VISITOR_WAIT_MS : 0);
    if (Date.now() - movedAt > patience) break;
  }
  for (const wait of waits) journal.violate(`Stuck: ${wait}.`);
}

/** No other tab may confirm a page's action, so the turn waits its full time for that one. */
function dockWentWithItsTab({ pages }: World) {
  const { running, currentCall } = openTurns();
  if (currentCall?.wait?.on !== 'page' || !awaitsVisitor(currentCall)) return false;
  const tabIdOf = ({ client }: Page) => client && AutopilotClient.coreOf(client).conversation.tabId;
  return pages.some((page) => page.tab.closed && tabIdOf(page) === running.tabId);
}

function* whatIsAwaited(world: World) {
  for (const { id } of openTurns().all) yield `${id} is open`;
  const lastSeq = readRecord().length;
  for (const { name, page } of world.openTabs) {
    if (page?.client?.getStatus() !== 'connected') yield `${name} is not connected`;
    else for (const wait of waitsOf(page, lastSeq)) yield `${page.program.name} ${wait}`;
  }
}

function* waitsOf({ client, awaited }: Page, lastSeq: number) {
  const { tab, conversation, context } = AutopilotClient.coreOf(client);
  for (const { what } of awaited) yield `never heard back about ${what}`;
  for (const { content } of tab.state.unsent) yield `still holds "${content}"`;
  for (const { callId } of tab.state.results) yield `still holds the result of ${callId}`;
  if (conversation.lastSeq !== lastSeq) yield 'is behind the record';
  if (context.debounce.settled !== context.debounce.edits) yield 'has not synced its context';
}
