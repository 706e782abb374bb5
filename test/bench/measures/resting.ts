// What the widget costs while nobody is looking, and while nothing happens.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright';
import { appilot, WIDGET } from '../contenders.js';
import { whole, type Figures, type Row } from '../figures.js';
import { temporaryFolder } from '../measured-server.js';
import { BROWSER_OPTIONS, CHUNKS_A_SECOND, TRAILING_MS, type Stage, type Visit } from '../stage.js';
import { markdown } from '../workload.js';

const IDLE_SECONDS = 15;
/** Ends before the 20 KB do, since a finished reply rightly changes the launcher's badge. */
const UNSEEN_MS = 7000;

const countChanges = (log: string) => `{
  window.changes = 0;
  const all = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver((records) => (changes += records.length)).observe(${log}, all);
}`;

async function unseen(stage: Stage, visit: Visit, what: string, hide, show): Promise<Row> {
  stage.model.play(markdown('mixed', 20_000), CHUNKS_A_SECOND);
  await visit.send();
  await visit.shows('About');
  await hide();
  await sleep(TRAILING_MS);
  await visit.page.evaluate(countChanges(visit.contender.log));
  const { cpu, LayoutCount } = await visit.costOf(() => sleep(UNSEEN_MS));
  const changes = await visit.page.evaluate<number>('changes');
  await stage.model.answers.next();
  await show();
  await visit.shows();
  return {
    what: `${what}, through 7 s of streaming`,
    target: 'no rendering',
    measured: `${whole(changes)} DOM changes, ${LayoutCount} layouts, ${whole(cpu)} ms`,
    met: changes + LayoutCount === 0,
  };
}

/** Playwright keeps the pages of a browser that it launches visible, so this one is only attached to. */
async function inHiddenTab(stage: Stage) {
  const flags = [
    '--headless',
    '--no-sandbox',
    '--remote-debugging-port=0',
    ...BROWSER_OPTIONS.args,
  ];
  const profile = `--user-data-dir=${temporaryFolder()}`;
  const child = spawn(BROWSER_OPTIONS.executablePath, [...flags, profile, 'about:blank']);
  const address = await new Promise<string>((resolve) => {
    child.stderr.on('data', (chunk) => /ws:\S+/.exec(chunk)?.forEach(resolve));
  });
  try {
    const browser = await chromium.connectOverCDP(address, { noDefaults: true });
    const [context] = browser.contexts();
    const [other] = context.pages();
    const visit = await stage.visit(appilot(), await context.newPage());
    const hide = async () => {
      await other.bringToFront();
      await visit.page.waitForFunction('document.hidden', null, { polling: 50 });
    };
    return await unseen(stage, visit, 'A hidden tab', hide, () => visit.page.bringToFront());
  } finally {
    child.kill();
    await once(child, 'exit');
  }
}

export async function resting(stage: Stage): Promise<Figures> {
  const visit = await stage.visit(appilot());
  const call = (method: string) => () => visit.page.evaluate(`${WIDGET}.${method}()`);
  const closed = await unseen(stage, visit, 'A closed panel', call('hide'), call('show'));
  await sleep(5 * TRAILING_MS);
  const { cpu } = await visit.costOf(() => sleep(IDLE_SECONDS * 1000));
  await visit.close();

  const share = cpu / (IDLE_SECONDS * 1000);
  const idle = {
    what: 'An idle open panel, with the focus in it',
    target: 'under 0.5% of a core',
    measured: `${(share * 100).toFixed(2)}% (${whole(cpu)} ms in ${IDLE_SECONDS} s)`,
    met: share < 0.005,
  };
  return { rows: [closed, await inHiddenTab(stage), idle] };
}
