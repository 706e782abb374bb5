import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// Resolved through the package's own name, so it holds for the sources and for any bundle layout.
const manifest = createRequire(import.meta.url).resolve('appilot/package.json');

export function packageFile(path: string): string {
  return join(dirname(manifest), path);
}
