// The CPU that it takes to open a stored conversation, once the chat's code has loaded.
import { WebSocket } from 'ws';
import { AutopilotClient } from '../../../src/client/index.js';
import { MemoryStorage } from '../../support/client-stage.js';
import { WIDGET_KEY } from '../../support/wire-page.js';
import { appilot, deepChat, WIDGET } from '../contenders.js';
import { medians, ratio, whole, type Figures } from '../figures.js';
import type { Stage } from '../stage.js';
import { markdown } from '../workload.js';

const REPLY = markdown('list', 250);

/** Holds the conversation, and resolves to what a browser would have stored of it. */
async function converse({ gateway, model }: Stage, messages: number) {
  const storage = new MemoryStorage();
  const options = { server: gateway.url, widgetKey: WIDGET_KEY, storage, WebSocket };
  const client = new AutopilotClient(options);
  model.play(REPLY);
  await client.connect();
  for (let turn = 1; turn <= messages / 2; turn++) {
    const finished = new Promise((resolve) => client.once('completionFinished', resolve));
    await client.sendMessage(`Question ${turn}?`);
    await finished;
  }
  client.disconnect();
  return Object.fromEntries(storage);
}

async function ours(stage: Stage, messages: number) {
  const stored = await converse(stage, messages);
  return async () => {
    const visit = await stage.visit(appilot(''));
    await visit.page.evaluate(`Object.assign(localStorage, ${JSON.stringify(stored)}), 0`);
    await visit.costOf(() => visit.page.evaluate(`${WIDGET}.getClient().then(() => {})`));
    return open(visit, `${WIDGET}.show()`, messages);
  };
}

const theirs = (stage: Stage, messages: number) => async () => {
  const history = Array.from({ length: messages }, (_, at) =>
    at % 2 ? { role: 'ai', text: REPLY } : { role: 'user', text: `Question ${at / 2 + 1}?` },
  );
  const visit = await stage.visit(deepChat());
  await visit.page.evaluate(`window.stored = ${JSON.stringify(history)}, 0`);
  return open(visit, 'mount(stored)', messages);
};

async function open(visit, expression: string, messages: number): Promise<number> {
  const { cpu } = await visit.costOf(async () => {
    await visit.page.evaluate(expression);
    await visit.shows(`Question ${messages / 2}?`);
  });
  await visit.close();
  return cpu;
}

export async function history(stage: Stage): Promise<Figures> {
  const measures = [await ours(stage, 100), await ours(stage, 1000)];
  const [few, many, theirFew, theirMany] = await medians(3, [
    ...measures,
    theirs(stage, 100),
    theirs(stage, 1000),
  ]);
  const peer = `Deep Chat ${ratio(theirMany, theirFew)} (${whole(theirMany)} against ${whole(theirFew)})`;
  const row = {
    what: 'Opening 1,000 messages against 100',
    target: '1.5 or less',
    measured: `${ratio(many, few)} (${whole(many)} against ${whole(few)} ms); ${peer}`,
    met: many <= few * 1.5,
  };
  return { rows: [row] };
}
