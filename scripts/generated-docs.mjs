// Fills each <!-- generated: NAME --> … <!-- end --> of the docs, with a table or a file's code.
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from './commands.mjs';

const REGION = /(<!-- generated: (\S+) -->).*?(<!-- end -->)/gs;

function listing(path) {
  const code = readFileSync(join(ROOT, path), 'utf8');
  return `[${path}](../${path})\n\n\`\`\`${extname(path).slice(1)}\n${code}\`\`\``;
}

export async function regenerate(markdown, tables) {
  const filled = markdown.replace(
    REGION,
    (_all, start, name, end) => `${start}\n\n${tables[name] ?? listing(name)}\n\n${end}`,
  );
  return format(filled, {
    ...(await resolveConfig(join(ROOT, 'package.json'))),
    parser: 'markdown',
  });
}
