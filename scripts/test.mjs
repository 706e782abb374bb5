// `npm test` runs the usual checks; `npm test -- unit e2e` runs those alone.
import { BUILD, CHECKS } from './checks.mjs';
import { main } from './commands.mjs';
import { ensureInstalled } from './dependencies.mjs';
import { runCheck } from './run-check.mjs';

const LANES = 2;

function choose(names) {
  const known = CHECKS.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new Error(`There is no check "${unknown}". Use: ${known.join(', ')}.`);
  }
  const chosen = CHECKS.filter(({ name, onRequest }) =>
    names.length === 0 ? !onRequest : names.includes(name),
  );
  return chosen.some(({ needsBuild }) => needsBuild) ? [BUILD, ...chosen] : chosen;
}

/** A failure stops only what depends on it, so that one run shows everything that is wrong. */
async function runAll(checks) {
  const outcomes = new Map();
  const shared = checks.filter(({ alone }) => !alone);
  const sharesOutput = shared.filter((check) => check !== BUILD).length > 1;

  async function runOnceBuilt(check) {
    if (check.needsBuild && !(await outcomes.get(BUILD)).passed) {
      return { passed: false, summary: `✖ ${check.name} did not run, because the build failed` };
    }
    return runCheck(check, { live: check.alone || !sharesOutput });
  }

  async function drain(queue) {
    while (queue.length > 0) {
      const check = queue.shift();
      outcomes.set(check, runOnceBuilt(check));
      await outcomes.get(check);
    }
  }

  await Promise.all(Array.from({ length: LANES }, () => drain(shared)));
  await drain(checks.filter(({ alone }) => alone));

  const runnersLast = checks.toSorted((left, right) => !!left.totals - !!right.totals);
  return Promise.all(runnersLast.map((check) => outcomes.get(check)));
}

await main(async (names) => {
  const checks = choose(names);
  ensureInstalled();
  if (checks.some(({ needsBrowser }) => needsBrowser)) {
    // Imported late, since it needs the packages that were just installed.
    const { ensureBrowser } = await import('./install-browser.mjs');
    await ensureBrowser();
  }

  const outcomes = await runAll(checks);
  const failures = outcomes.filter(({ passed }) => !passed).length;
  const heading = failures > 0 ? `${failures} of ${checks.length} checks failed` : 'All passed';
  console.log(['', `── ${heading} ──`, ...outcomes.map(({ summary }) => summary)].join('\n'));
  if (failures > 0) process.exitCode = 1;
});
