// `npm run docs` rewrites the generated parts of the docs. With --check it only compares them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tsImport } from 'tsx/esm/api';
import { main, ROOT } from './commands.mjs';
import { regenerate } from './generated-docs.mjs';
import { describeElement } from './manifest.mjs';
import { disagreements, referenceTables, widgetSource } from './reference.mjs';

const PAGES = ['docs/reference.md', 'docs/recipes.md'];

await main(async (flags) => {
  const element = describeElement();
  const { DEFAULT_STRINGS } = await tsImport('../src/widget/strings.ts', import.meta.url);
  const tables = referenceTables(element, DEFAULT_STRINGS);
  const problems = disagreements(element, widgetSource()).map(
    (problem) => `src/widget/element.ts: ${problem}`,
  );

  for (const page of PAGES) {
    const current = readFileSync(join(ROOT, page), 'utf8');
    const fresh = await regenerate(current, tables);
    if (fresh === current) continue;
    if (flags.includes('--check')) problems.push(`${page} is stale. Run "npm run docs".`);
    else writeFileSync(join(ROOT, page), fresh);
  }
  if (problems.length > 0) throw new Error(problems.join('\n'));
});
