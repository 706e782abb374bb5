import { createHash } from 'node:crypto';
import { cp, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { Log } from '../log.js';

/** The running build and the nine before it. */
const KEPT_BUILDS = 10;
const UNFINISHED = 'unfinished';

/**
 * A page asks for the chunks of the build that it loaded, which an upgrade takes out of the
 * package. This copies the running build into `folder`, and resolves to the roots of those kept.
 */
export async function keepBuilds(current: string, folder: string, log: Log): Promise<string[]> {
  const warn = (error: unknown) =>
    log.warn({ err: error }, 'this build could not be kept for pages that outlive an upgrade');
  await keep(current, folder).catch(warn);

  const builds = await newestFirst(folder).catch(() => []);
  for (const old of builds.splice(KEPT_BUILDS)) await rm(old, { recursive: true }).catch(warn);
  return builds;
}

async function keep(current: string, folder: string): Promise<void> {
  const assets = join(current, 'assets');
  // Sources that have not been built have nothing to keep.
  const names = await readdir(assets).catch(() => []);
  if (names.length === 0) return;
  // Each name holds a hash of its content.
  const id = createHash('sha256').update(names.sort().join()).digest('hex').slice(0, 16);
  const build = join(folder, id);

  if (!(await stat(build).catch(() => undefined))) {
    // Renamed into place, so that a crash or a full disk leaves no cut file to be cached for good.
    const unfinished = join(folder, UNFINISHED);
    const clear = () => rm(unfinished, { recursive: true, force: true });
    await clear();
    await cp(assets, join(unfinished, 'assets'), { recursive: true })
      .then(() => rename(unfinished, build))
      .finally(clear);
  }
  // A build that is gone back to counts as the newest again.
  const now = new Date();
  await utimes(build, now, now);
}

async function newestFirst(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => /^[\da-f]{16}$/.test(name));
  const paths = names.map((name) => join(folder, name));
  const builds = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  return builds.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs).map(({ path }) => path);
}
