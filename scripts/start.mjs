// `npm start`: installs and builds as needed, then becomes `appilot demo` with the same flags.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { main, ROOT, run } from './commands.mjs';
import { ensureInstalled } from './dependencies.mjs';
import { isStale } from './targets.mjs';

const CLI = join(ROOT, 'dist/node/cli.js');
const PARENT_POLL_MS = 250;

/** npm passes a signal to its shell alone. Debian's dies of it, and would leave the ports taken. */
function stopWithParent() {
  const parent = process.ppid;
  setInterval(() => {
    if (process.ppid !== parent) process.kill(process.pid, 'SIGTERM');
  }, PARENT_POLL_MS).unref();
}

await main(async (flags) => {
  stopWithParent();
  ensureInstalled();
  // Built in another process, so that the demo carries none of Vite's memory or signal handlers.
  if (isStale()) run([process.execPath, 'scripts/build.mjs']);

  // Run in this one, so that signals and the exit code need no relay.
  process.argv = [process.execPath, CLI, 'demo', ...flags];
  await import(pathToFileURL(CLI).href);
});
