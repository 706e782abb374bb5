// The page's main-thread CPU while one answer streams in.
import { appilot, deepChat, n8n, plain, type Contender } from '../contenders.js';
import { medians, ratio, whole, type Figures, type Row } from '../figures.js';
import type { Stage } from '../stage.js';
import { markdown, SHAPES } from '../workload.js';

const RUNS = 3;

const WATCH_TASKS = `{
  window.longTasks = [];
  const note = (tasks) => longTasks.push(...tasks.getEntries().map(({ duration }) => duration));
  new PerformanceObserver(note).observe({ type: 'longtask' });
}`;

async function stream(stage: Stage, contender: Contender, text: string) {
  const visit = await stage.visit(contender);
  await visit.page.evaluate(WATCH_TASKS);
  const { cpu } = await visit.costOf(() => stage.answer(visit, text));
  const longTasks = await visit.page.evaluate<number[]>('longTasks');
  await visit.close();
  return { cpu, longTasks };
}

async function compare(stage: Stage, kilobytes: number, shareOfPlain: number, others: Contender[]) {
  const text = markdown('mixed', kilobytes * 1000);
  const cpuOf = (contender) => async () => (await stream(stage, contender, text)).cpu;
  const close = [appilot(), plain, deepChat(true)];
  const costs = [
    ...(await medians(RUNS, close.map(cpuOf))),
    ...(await medians(1, others.map(cpuOf))),
  ];
  const values = Object.fromEntries([...close, ...others].map(({ name }, at) => [name, costs[at]]));

  const against = (name: string, base: number, share: number): Row => ({
    what: `Streaming ${kilobytes} KB, CPU against ${name}`,
    target: `${share.toFixed(2)} or less`,
    measured: `${ratio(costs[0], base)} (${whole(costs[0])} against ${whole(base)} ms)`,
    met: costs[0] <= base * share,
  });
  const deepChats = Object.entries(values).filter(([name]) => name.startsWith('Deep Chat'));
  const best = Math.min(...deepChats.map(([, cpu]) => cpu));
  return {
    rows: [against('plain text', costs[1], shareOfPlain), against("Deep Chat's best", best, 1 / 3)],
    bars: [{ title: `Main-thread CPU to stream ${kilobytes} KB, ms`, values }],
  };
}

export async function streaming(stage: Stage): Promise<Figures> {
  const short = await compare(stage, 4, 1, [deepChat(), n8n]);
  const long = await compare(stage, 20, 1 / 2, []);
  return { rows: [...short.rows, ...long.rows], bars: [...short.bars, ...long.bars] };
}

export async function growth(stage: Stage): Promise<Figures> {
  const rows: Row[] = [];
  const longTasks: number[] = [];
  for (const shape of Object.keys(SHAPES) as (keyof typeof SHAPES)[]) {
    const cpuOf = (length: number) => async () => {
      const run = await stream(stage, appilot(), markdown(shape, length));
      longTasks.push(...run.longTasks);
      return run.cpu;
    };
    const [short] = await medians(RUNS, [cpuOf(4000)]);
    const long = await cpuOf(40_000)();
    rows.push({
      what: `40 KB against 4 KB, ${shape === 'mixed' ? shape : `one ${shape} block`}`,
      target: '12 or less',
      measured: `${ratio(long, short)} (${whole(long)} against ${whole(short)} ms)`,
      met: long <= short * 12,
    });
  }
  const longest = `${longTasks.length}, the longest ${whole(Math.max(...longTasks))} ms`;
  const met = longTasks.length === 0;
  rows.push({
    what: 'Tasks over 50 ms in those',
    target: 'none',
    measured: met ? 'none' : longest,
    met,
  });
  return { rows };
}
