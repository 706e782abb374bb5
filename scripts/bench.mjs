// `npm run bench` runs every measure; `npm run bench -- bytes streaming` runs those alone.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { announce, main, npm, readJson, ROOT, run } from './commands.mjs';
import { ensureInstalled } from './dependencies.mjs';

const PEERS = 'test/bench/peers';

function isInstalled([name, version]) {
  const manifest = join(PEERS, 'node_modules', name, 'package.json');
  return existsSync(join(ROOT, manifest)) && readJson(manifest).version === version;
}

function ensurePeers() {
  if (Object.entries(readJson(PEERS, 'package.json').dependencies).every(isInstalled)) return;
  announce(`Installing the peers into ${PEERS}. They take about 1 GB…`);
  const flags = ['--ignore-scripts', '--no-package-lock', '--legacy-peer-deps'];
  const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];
  run(npm('install', ...flags, ...quiet), { cwd: join(ROOT, PEERS) });
  rmSync(join(ROOT, PEERS, 'node_modules/.copilotkit'), { recursive: true, force: true });
}

await main(async (measures) => {
  ensureInstalled();
  // Imported late, since it needs the packages that were just installed.
  const { ensureBrowser } = await import('./install-browser.mjs');
  await ensureBrowser();
  ensurePeers();
  run([process.execPath, 'scripts/prepare.mjs']);
  run([process.execPath, '--import', 'tsx', 'test/bench/run.ts', ...measures]);
});
