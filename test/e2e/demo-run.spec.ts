import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { test } from '../support/demo.js';

const SERVER = new URL('../../dist/demo/server.js', import.meta.url);

/** The script never calls process.exit(), so its process ends only if nothing is left running. */
async function run(options: object, then: string) {
  const script = `import { runDemo } from '${SERVER}'; runDemo(${JSON.stringify(options)})${then};`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '--eval', script],
    { timeout: 30_000 },
  );
  return stdout;
}

test('runDemo leaves nothing running when the port is in use', async ({ demo }, { outputDir }) => {
  const options = { port: 0, sitePort: Number(new URL(demo.url).port), data: outputDir };
  expect(await run(options, '.catch(console.log)')).toContain('already in use');
});

test('runDemo passes its options on, and close() ends both servers', async ({}, { outputDir }) => {
  const options = { port: 0, sitePort: 0, data: outputDir, widgetKey: 'wk_chosen' };
  const page = await run(
    options,
    '.then(async (demo) => { console.log(await (await fetch(demo.url)).text()); await demo.close(); })',
  );
  expect(page).toContain('data-widget-key="wk_chosen"');
});
