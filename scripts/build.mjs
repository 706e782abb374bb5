// `npm run build` builds everything; `npm run build -- embed node` builds those targets alone.
import { main } from './commands.mjs';
import { ensureInstalled } from './dependencies.mjs';
import { buildAll, buildTargets } from './targets.mjs';

await main(async (targets) => {
  ensureInstalled();
  await (targets.length > 0 ? buildTargets(targets) : buildAll());
});
