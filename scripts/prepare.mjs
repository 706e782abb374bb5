// npm runs this after an install in a clone, before packing, and for an install from a git URL.
import { main } from './commands.mjs';
import { ensureInstalled } from './dependencies.mjs';
import { buildAll, isStale } from './targets.mjs';

await main(async () => {
  if (!isStale()) return;
  ensureInstalled();
  await buildAll();
});
