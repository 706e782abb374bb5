// Gets a browser as `npm test` does, on what looks like a machine with only the programs on PATH.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { main } from '../../scripts/commands.mjs';

const { accessSync } = fs;
fs.accessSync = (path, mode) => {
  if (mode === fs.constants.X_OK && !path.startsWith(process.env.PATH)) throw new Error('Hidden');
  accessSync(path, mode);
};
syncBuiltinESMExports();

await main(async ([userId]) => {
  process.getuid = () => Number(userId);
  const { ensureBrowser } = await import('../../scripts/install-browser.mjs');
  await ensureBrowser();
});
