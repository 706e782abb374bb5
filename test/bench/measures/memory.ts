// What the page keeps after the same work has been done many times.
import { WIDGET_KEY } from '../../support/wire-page.js';
import { appilot, WIDGET } from '../contenders.js';
import type { Figures, Row } from '../figures.js';
import type { Stage, Visit } from '../stage.js';
import { markdown } from '../workload.js';

const ROUNDS = 200;
/** Caches fill at first, whatever the page keeps. */
const WARM_UP_ROUNDS = 100;
/** Well under one round's reply and nodes, or one element. */
const FLAT_BYTES_A_ROUND = 500;

const FRAME = 'await new Promise(requestAnimationFrame);';

const TURN = `
  const client = await ${WIDGET}.getClient();
  const finished = new Promise((resolve) => client.once('completionFinished', resolve));
  await ${WIDGET}.send('Go');
  await finished;
  ${FRAME}
  await client.clearConversation();`;

const MOUNT = `
  ${WIDGET}.remove();
  ${FRAME}
  const widget = document.createElement('appilot-widget');
  document.body.append(Object.assign(widget, { widgetKey: '${WIDGET_KEY}', open: true }));
  await (await widget.getClient()).connect();
  ${FRAME}`;

/** The bytes of JavaScript's own objects. Compiled code goes on growing as the engine optimises. */
async function heapBytes({ devtools }: Visit) {
  let json = '';
  const take = ({ chunk }) => (json += chunk);
  devtools.on('HeapProfiler.addHeapSnapshotChunk', take);
  await devtools.send('HeapProfiler.takeHeapSnapshot');
  devtools.off('HeapProfiler.addHeapSnapshotChunk', take);

  const { snapshot, nodes } = JSON.parse(json);
  const { node_fields: fields, node_types: types } = snapshot.meta;
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    const type = types[0][nodes[at + fields.indexOf('type')]];
    if (type !== 'code' && type !== 'native') bytes += nodes[at + fields.indexOf('self_size')];
  }
  return bytes;
}

async function after(visit: Visit, rounds: number, round: string) {
  const loop = `(async () => { for (let at = 0; at < ${rounds}; at++) { ${round} } })()`;
  await visit.costOf(() => visit.page.evaluate(loop));
  // The second collection frees what the first one's DOM nodes held.
  for (let pass = 0; pass < 2; pass++) await visit.devtools.send('HeapProfiler.collectGarbage');
  return { ...(await visit.metrics()), heap: await heapBytes(visit) };
}

async function kept(stage: Stage, what: string, round: string): Promise<Row> {
  const visit = await stage.visit(appilot());
  await stage.answer(visit, markdown('mixed', 2000), Infinity);
  const before = await after(visit, WARM_UP_ROUNDS, round);
  const end = await after(visit, ROUNDS, round);
  await visit.close();

  const [bytes, nodes, listeners] = ['heap', 'Nodes', 'JSEventListeners'].map(
    (name) => end[name] - before[name],
  );
  return {
    what: `Memory kept by ${ROUNDS} ${what}`,
    target: 'flat',
    measured: `${Math.round(bytes / 1000)} KB of heap, ${nodes} nodes, ${listeners} listeners`,
    met: bytes <= ROUNDS * FLAT_BYTES_A_ROUND && Math.max(nodes, listeners) < ROUNDS / 10,
  };
}

export async function memory(stage: Stage): Promise<Figures> {
  return {
    rows: [
      await kept(stage, 'turns in fresh conversations', TURN),
      await kept(stage, 'mounts and unmounts', MOUNT),
    ],
  };
}
