// `npm run simulate -- 10000` runs that many seeds; `npm run simulate -- --seed 42` traces one.
import { InvalidArgumentError, program } from 'commander';
import { runScenario } from './run.js';
import { runSeeds, scenarioOf, shrunkScenarioOf } from './seeds.js';

const PROGRESS_EVERY = 250;

function wholeNumber(typed: string) {
  const number = Number(typed.replace(/[,_]/g, ''));
  if (Number.isSafeInteger(number) && number > 0) return number;
  throw new InvalidArgumentError('It must be a whole number above 0.');
}

async function trace(seed: number, shrink: boolean) {
  const journal = await runScenario(shrink ? await shrunkScenarioOf(seed) : scenarioOf(seed));
  console.log(journal.trace);
  console.log(`\nSeed ${seed}: ${journal.violations.length} violations.`);
  return journal.violations.length;
}

async function sweep(first: number, count: number) {
  const startedAt = performance.now();
  let failures = 0;
  const reached = await runSeeds(first, count, (seed, failure) => {
    if (failure) {
      failures += 1;
      console.log(failure);
    }
    if (seed % PROGRESS_EVERY === 0) console.log(`Up to seed ${seed}: ${failures} failed.`);
  });
  console.log('Runs that reached each state:');
  for (const state of [...reached.keys()].sort()) {
    console.log(`${String(reached.get(state)).padStart(7)}  ${state}`);
  }
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  console.log(`\n${count} seeds in ${seconds} s: ${failures} failed.`);
  return failures;
}

await program
  .name('npm run simulate --')
  .argument('[count]', 'how many seeds to run', wholeNumber, 200)
  .option('--from <seed>', 'the first of them', wholeNumber, 1)
  .option('--seed <seed>', 'run one seed, and print all that happens', wholeNumber)
  .option('--shrink', 'with --seed: first cut a failing run down to its fewest steps')
  .action(async (count: number, { from, seed, shrink }) => {
    const failures = await (seed ? trace(seed, shrink) : sweep(from, count));
    if (failures > 0) process.exitCode = 1;
  })
  .parseAsync();
