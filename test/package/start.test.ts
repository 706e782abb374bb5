import assert from 'node:assert/strict';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { npm, ROOT } from '../../scripts/commands.mjs';
import { runIn, startIn } from './consumer.js';

describe('npm start', () => {
  it('runs the demo with the given flags, and stops it when npm alone is told to end', async (t) => {
    const data = await mkdtemp(join(tmpdir(), 'appilot start '));
    t.after(() => rm(data, { recursive: true, force: true }));
    const command = npm('start', '--', '--port', '0', '--site-port', '0', '--data', data);
    const { match, child, closed, stop } = await startIn(ROOT, command, /demo is at (\S+)\s/);
    t.after(stop);

    assert.match(await (await fetch(match[1])).text(), /widget\.js/);
    assert.notDeepEqual(await readdir(data), []);

    child.kill('SIGTERM');
    await closed;
    await assert.rejects(fetch(match[1]));
  });

  it('fails on a flag that the demo does not have, and names it', async () => {
    await assert.rejects(
      runIn(ROOT, npm('start', '--', '--prot', '80')),
      /unknown option '--prot'/,
    );
  });
});
