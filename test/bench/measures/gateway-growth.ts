// Whether a turn costs the gateway more as a conversation, or the database, grows.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import Database from 'libsql';
import type { WirePage } from '../../support/wire-page.js';
import { medians, ratio, type Figures, type Row } from '../figures.js';
import { MeasuredServer, temporaryFolder } from '../measured-server.js';
import type { Stage } from '../stage.js';
import { joinVisitor } from '../visitor.js';
import { markdown } from '../workload.js';

const TEXT = markdown('paragraph', 900);
/** About this many messages of that length fit the window below. */
const MESSAGES_IN_WINDOW = 8;
const WINDOW = ['--model-window', '4096'];
const TURNS_A_RUN = 30;
const RUNS = 5;
/** Runs of the same work differ by about this much. */
const SAME = 1.15;

async function turn(page: WirePage) {
  await page.ask('message', { id: randomUUID(), content: TEXT });
  const { outcome } = await page.entries.next(({ type }) => type === 'turn_ended');
  if (outcome !== 'completed') throw new Error(`A turn ended as ${outcome}.`);
}

async function conversation({ url }: MeasuredServer, messages: number) {
  const page = await joinVisitor(url);
  for (let count = 0; count < messages; count += 2) await turn(page);
  return page;
}

/** A measure of one turn's CPU. What `prepare` does is not counted. */
const turnCost = (server: MeasuredServer, prepare: () => Promise<WirePage>) => async () => {
  const pages: WirePage[] = [];
  while (pages.length < TURNS_A_RUN) pages.push(await prepare());
  const cpu = await server.cpuOf(async () => {
    for (const page of pages) await turn(page);
  });
  return cpu / TURNS_A_RUN;
};

const IDS = ['id', 'owner', 'conversation_id', 'turn_id'];

/** A gateway whose database holds this many copies of a real one-turn conversation. */
async function gatewayWith(conversations: number, flags: string[]) {
  const data = temporaryFolder();
  const first = await MeasuredServer.gateway(flags, data);
  await conversation(first, 2);
  await first.stop();

  const db = new Database(join(data, 'appilot.db'));
  db.exec(`create temp table copies as with recursive counted(n) as
    (select 2 union all select n + 1 from counted where n < ${conversations})
    select hex(randomblob(8)) as mark from counted`);
  for (const table of ['conversations', 'turns', 'entries']) {
    const columns = db.prepare(`select name from pragma_table_info('${table}')`).all();
    const values = columns.map(({ name }) =>
      IDS.includes(name) ? `mark || ${name}` : `"${name}"`,
    );
    db.exec(`insert into ${table} select ${values.join()} from copies, ${table} order by mark`);
  }
  db.exec('pragma wal_checkpoint(truncate)');
  db.close();
  return MeasuredServer.gateway(flags, data);
}

function sameCost(what: string, [small, large]: number[]): Row {
  return {
    what: `A turn's CPU with ${what}`,
    target: 'the same',
    measured: `${ratio(large, small)} (${large.toFixed(1)} against ${small.toFixed(1)} ms)`,
    met: large <= small * SAME,
  };
}

export async function gatewayGrowth({ model }: Stage): Promise<Figures> {
  model.play(TEXT);
  const flags = [...model.flags, ...WINDOW];
  const gateways = [await gatewayWith(1000, flags), await gatewayWith(100_000, flags)];
  // Both warm up on the same work.
  const [long] = await Promise.all(
    gateways.map((one) => conversation(one, MESSAGES_IN_WINDOW + 1000)),
  );
  const byDatabase = await medians(
    RUNS,
    gateways.map((one) => turnCost(one, () => conversation(one, 0))),
  );

  const [gateway] = gateways;
  const byLength = await medians(RUNS, [
    turnCost(gateway, () => conversation(gateway, MESSAGES_IN_WINDOW + 10)),
    turnCost(gateway, async () => long),
  ]);
  await Promise.all(gateways.map((one) => one.stop()));
  return {
    rows: [
      sameCost('1,000 messages beyond the window, against 10', byLength),
      sameCost('100,000 stored conversations, against 1,000', byDatabase),
    ],
  };
}
