// Runs one check to its end, and words the outcome.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { ROOT } from './commands.mjs';

/** The whole suite should take less than this, so a check that reaches it has hung. */
const TIME_LIMIT_MS = 15 * 60_000;
/** A process that a test left behind can hold the output open for ever. */
const LAST_OUTPUT_MS = 2000;

/** Unless `live`, the output is held until the end, so that two checks' lines never mix. */
export async function runCheck({ name, command, totals }, { live }) {
  const started = Date.now();
  const [program, ...args] = command();
  const stdio = ['ignore', 'pipe', 'pipe'];
  const child = spawn(program, args, { cwd: ROOT, stdio, timeout: TIME_LIMIT_MS });
  const streams = [child.stdout, child.stderr];
  console.log(`\n▶ ${name}`);

  let output = '';
  for (const stream of streams) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      if (live) process.stdout.write(text);
    });
  }
  child.on('exit', () => {
    setTimeout(() => streams.forEach((stream) => stream.destroy()), LAST_OUTPUT_MS).unref();
  });
  const [code] = await once(child, 'close');

  const passed = code === 0 && !child.killed;
  const seconds = Math.round((Date.now() - started) / 1000);
  const failure = child.killed ? 'hung, and was stopped' : 'failed';
  const verdict = passed ? `✔ ${name} (${seconds} s)` : `✖ ${name} ${failure} (${seconds} s)`;
  console.log(live ? verdict : `\n${verdict}\n${output}`.trimEnd());

  const counts = (totals && stripVTControlCharacters(output).match(totals)) ?? [];
  return { passed, summary: [verdict, ...counts].join('\n') };
}
