import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it, type TestContext } from 'node:test';
import { promisify } from 'node:util';
import { findBrowser } from '../../scripts/browser.mjs';

/** Its download site has nothing, and its apt-get installs a script that starts the real browser. */
async function bareMachine(t: TestContext) {
  const folder = await mkdtemp(join(tmpdir(), 'appilot-machine-'));
  t.after(() => rm(folder, { recursive: true, force: true }));
  const [bin, log] = [join(folder, 'bin'), join(folder, 'apt.log')];
  const addScript = (path: string, body: string) =>
    writeFile(path, `#!/bin/sh\nexport PATH='${process.env.PATH}'\n${body}\n`, { mode: 0o755 });

  await mkdir(bin);
  await writeFile(log, '');
  await addScript(join(folder, 'chromium'), `exec '${findBrowser()}' "$@"`);
  await addScript(
    join(bin, 'apt-get'),
    `echo "$@" >> '${log}'; [ "$1" = update ] || cp '${folder}/chromium' '${bin}'`,
  );

  const downloads: string[] = [];
  const site = createServer((request, response) => {
    downloads.push(request.url);
    response.writeHead(404).end();
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  t.after(() => site.close());

  const env = {
    PATH: bin,
    HOME: folder,
    PLAYWRIGHT_DOWNLOAD_HOST: `http://127.0.0.1:${(site.address() as AddressInfo).port}`,
  };
  const script = join(import.meta.dirname, 'without-browser.mjs');
  return {
    downloads,
    addProgram: (name: string, body: string) => addScript(join(bin, name), body),
    aptCommands: () => readFile(log, 'utf8'),
    getBrowserAs: (userId: number, more = {}) =>
      promisify(execFile)(process.execPath, [script, `${userId}`], { env: { ...env, ...more } }),
  };
}

describe('getting a browser for the tests', () => {
  it("tries Playwright's download, and then as root the system's package", async (t) => {
    const machine = await bareMachine(t);
    await machine.getBrowserAs(0);
    assert.match(machine.downloads[0], /chrom/);
    assert.match(await machine.aptCommands(), /^update\ninstall .* chromium /);
  });

  it('tells anyone else what to install', async (t) => {
    const machine = await bareMachine(t);
    await assert.rejects(machine.getBrowserAs(1000), /sudo apt-get install chromium/);
    assert.equal(await machine.aptCommands(), '');
  });

  it('takes the one on PATH, and says so if it does not start', async (t) => {
    const machine = await bareMachine(t);
    await machine.addProgram('google-chrome', 'exit 1');
    await assert.rejects(machine.getBrowserAs(0), /google-chrome does not start/);
    assert.deepEqual(machine.downloads, []);
  });

  it('does not pass over a wrong CHROME_PATH', async (t) => {
    const machine = await bareMachine(t);
    const attempt = machine.getBrowserAs(0, { CHROME_PATH: '/no/such/chrome' });
    await assert.rejects(attempt, /CHROME_PATH is "\/no\/such\/chrome"/);
  });
});
