// A seed stands for one scenario, and always plays out in the same way.
import fc from 'fast-check';
import type { Journal } from './journal.js';
import { runScenario } from './run.js';
import { scenarios } from './scenario.js';

export function scenarioOf(seed: number) {
  return fc.sample(scenarios, { seed, numRuns: 1, unbiased: true })[0];
}

/** Runs `count` seeds in a row, and counts the runs that reached each state. */
export async function runSeeds(
  first: number,
  count: number,
  onRun: (seed: number, failure?: string) => void,
) {
  const reached = new Map<string, number>();
  for (let seed = first; seed < first + count; seed++) {
    const journal = await runScenario(scenarioOf(seed));
    for (const state of journal.reached) reached.set(state, (reached.get(state) ?? 0) + 1);
    onRun(seed, journal.violations.length > 0 ? report(seed, journal) : undefined);
  }
  return reached;
}

function report(seed: number, journal: Journal) {
  const violations = journal.readable([...new Set(journal.violations)].join('\n  '));
  return `Seed ${seed}:\n  ${violations}\n  Replay it: npm run simulate -- --seed ${seed}`;
}

/** The shortest scenario within the seed's that still fails. */
export async function shrunkScenarioOf(seed: number) {
  const holds = fc.asyncProperty(scenarios, async (scenario) => {
    const { violations } = await runScenario(scenario);
    return violations.length === 0;
  });
  const { counterexample } = await fc.check(holds, { seed, numRuns: 1, unbiased: true });
  return counterexample?.[0] ?? scenarioOf(seed);
}
