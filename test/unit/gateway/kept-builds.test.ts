import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { keepBuilds } from '../../../src/gateway/http/kept-builds.js';
import { temporaryFolder } from '../../support/wire-gateway.js';

function installation(t) {
  const root = temporaryFolder();
  const folder = join(temporaryFolder(), 'builds');
  const log: any = { warn: t.mock.fn() };
  let starts = 0;

  /** Starts with this build in the package, and gives the builds that are kept, newest first. */
  async function start(build: string) {
    rmSync(join(root, 'assets'), { recursive: true, force: true });
    mkdirSync(join(root, 'assets'));
    writeFileSync(join(root, 'assets', `chat-${build}.js`), build);
    const kept = await keepBuilds(root, folder, log);
    // Real starts are not milliseconds apart.
    if (kept[0]) utimesSync(kept[0], ++starts, starts);
    const assets = kept.map((path) => join(path, 'assets'));
    return assets.map((path) => readFileSync(join(path, readdirSync(path)[0]), 'utf8')).join('');
  }
  return { folder, log, start };
}

test('the last ten builds are kept, and restarts push none out', async (t) => {
  const { folder, log, start } = installation(t);
  for (const build of 'abcdefghijjjjj') await start(build);
  assert.equal(await start('a'), 'ajihgfedcb');
  assert.equal(await start('k'), 'kajihgfedc');
  assert.deepEqual([readdirSync(folder).length, log.warn.mock.callCount()], [10, 0]);
});

test('a copy that a crash cut short is never served', async (t) => {
  const { folder, start } = installation(t);
  mkdirSync(join(folder, 'unfinished/assets'), { recursive: true });
  writeFileSync(join(folder, 'unfinished/assets/chat-0.js'), 'cut');
  assert.equal(await start('a'), 'a');
  assert.equal(readdirSync(folder).length, 1);
});

test('a folder that cannot be written is a warning, and no failure', async (t) => {
  const { folder, log, start } = installation(t);
  // Permissions would not stop root.
  writeFileSync(folder, '');
  assert.equal(await start('a'), '');
  assert.equal(log.warn.mock.callCount(), 1);
});
