// Plays a scenario's steps in a world.
import type { Tab } from './page.js';
import type { Step } from './scenario.js';
import type { World } from './world.js';

const MOST_TABS = 4;
const LONGEST_WAIT_FOR_MOMENT_MS = 15_000;

export async function play(world: World, { when, tab: index, action }: Step) {
  const { journal, scheduler, openTabs } = world;
  let tab = openTabs[index % openTabs.length];
  if (typeof when === 'number') {
    await scheduler.run(when);
  } else {
    const moment = await awaitMoment(world, when, tab);
    if (moment) journal.reached.add(`step at ${when}`);
    if (moment && !moment.tab.closed) tab = moment.tab;
  }
  journal.note(`${tab.name}: ${JSON.stringify(action)}`);
  await perform(world, tab, action);
}

async function awaitMoment({ journal, scheduler }: World, wanted: string, tab: Tab) {
  let moment: { tab: Tab } | undefined;
  journal.onMoment = (name, page) => {
    if (name === wanted) moment ??= page;
  };
  // Nothing would happen in a quiet conversation.
  tab.page?.act((page) => {
    if (page.client.getTurn()?.status !== 'running' && page.awaited.size === 0) page.send();
  });
  await scheduler.run(LONGEST_WAIT_FOR_MOMENT_MS, () => moment !== undefined);
  journal.onMoment = undefined;
  return moment;
}

function perform(world: World, tab: Tab, action: Step['action']) {
  const { network, gateway, openTabs } = world;
  const { page } = tab;
  const startAfter = (ms: number) => () => world.recoverAfter(ms, () => world.startGateway());

  switch (action.kind) {
    case 'send':
    case 'stop':
    case 'retry':
    case 'answer':
      return page?.act(() => page[action.kind]());
    case 'allow':
    case 'deny':
      return page?.act(() => page.decide(action.kind));
    case 'change context':
      return page?.act(() => page.changeContext());
    case 'change context in every tab':
      return openTabs.forEach((each) => each.page?.act((own) => own.changeContext()));
    case 'cut':
      return network.cut(page, action.how);
    case 'delay':
      return network.wiresOf(page).forEach((wire) => wire[action.direction].stall(action.ms));
    case 'go offline':
      network.takeOffline(tab, action.ms);
      return network.cut(page, action.how);
    case 'replace page':
      return world.replacePage(tab, action.ms, action.how);
    case 'go back':
      return world.goBack(tab, action.how);
    case 'leave and go back':
      world.replacePage(tab, 200, 'is cached');
      return world.recoverAfter(action.ms, () => world.goBack(tab, action.how));
    case 'freeze':
      page?.program.freeze();
      return world.recoverAfter(action.ms, () => tab.page === page && page?.program.revive());
    case 'add tab':
      return openTabs.length < MOST_TABS && world.openTab();
    case 'duplicate tab':
      return openTabs.length < MOST_TABS && world.openTab(new Map(tab.storage));
    case 'duplicate unheard tab':
      for (const wire of network.wiresOf(page)) wire.up.stall(action.ms);
      return perform(world, tab, { kind: 'duplicate tab' });
    case 'close tab':
      return openTabs.length > 1 && world.closeTab(tab);
    case 'restart':
      return gateway.stop(startAfter(action.ms));
    case 'kill':
      return gateway.kill(action.machineToo, startAfter(action.ms));
    case 'kill while writing':
      return gateway.beforeWrite(action.writes, () => gateway.kill(false, startAfter(action.ms)));
    case 'fill disk':
      return (world.diskFullUntil = Date.now() + action.ms);
    case 'wait':
      return world.scheduler.run(action.ms);
  }
}
