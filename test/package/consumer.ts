import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, lstat, mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { npm, ROOT } from '../../scripts/commands.mjs';

const NOT_IN_A_CLONE = ['.git', 'node_modules', 'dist', 'appilot-data', 'test-results'];

/** What `npm test` says about this project must not reach the installs. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(APPILOT_|GIT_|NODE_TEST_|npm_(package|lifecycle|config_local))/.test(name),
  ),
);

export async function runIn(cwd: string, [program, ...args]: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    if (error.code === 'ENOENT') error.message = `This check needs ${program}. Install it.`;
    // A compiler reports on stdout.
    else error.message += error.stdout;
    throw error;
  }
}

export async function packTarball(folder: string): Promise<string> {
  await runIn(ROOT, npm('pack', '--pack-destination', folder));
  const tarball = (await readdir(folder)).find((name) => name.endsWith('.tgz'));
  return join(folder, tarball);
}

/** A repository of the working tree, so that changes are checked before they are committed. */
export async function commitWorkingTree(folder: string): Promise<string> {
  const repository = join(folder, 'repository');
  const filter = (path: string) => !NOT_IN_A_CLONE.includes(relative(ROOT, path));
  await cp(ROOT, repository, { recursive: true, filter });

  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  const git = ['git', ...settings.flatMap((setting) => ['-c', setting])];
  await runIn(repository, [...git, 'init']);
  await runIn(repository, [...git, 'add', '--all']);
  await runIn(repository, [...git, 'commit', '--quiet', '--no-verify', '--message=Working tree']);
  return `git+${pathToFileURL(repository).href}`;
}

export async function installInto(project: string, source: string): Promise<void> {
  await mkdir(project);
  await writeFile(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await runIn(project, npm('install', '--prefer-offline', '--no-audit', '--no-fund', source));
}

/** Gives the project this repository's copies, which is quicker than installing them. */
export async function linkPackages(project: string, names: string[]): Promise<void> {
  for (const name of names) {
    const link = join(project, 'node_modules', name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(join(ROOT, 'node_modules', name), link, 'junction');
  }
}

export async function bytesUnder(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true });
  const files = await Promise.all(names.map((name) => lstat(join(folder, name))));
  return files.reduce((total, file) => total + file.size, 0);
}

/** `npx appilot`, which may never fetch a package of that name in place of the installed one. */
export const appilot = (...args: string[]) => npm('exec', '--no', '--', 'appilot', ...args);

/** Starts a server, and resolves once its output matches. */
export async function startIn(cwd: string, [program, ...args]: string[], ready: RegExp) {
  // In a group of its own, so that it can be stopped as Ctrl-C would stop it.
  const child = spawn(program, args, { cwd, env, detached: true });
  const closed = once(child, 'close');
  let output = '';

  const match = await new Promise<RegExpExecArray>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      if (ready.test(output)) resolve(ready.exec(output));
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    closed.then(() => reject(new Error(`It ended before it was ready:\n${output}`)), reject);
  });

  let running = true;
  closed.then(() => (running = false));

  async function stop() {
    if (running) process.kill(-child.pid, 'SIGINT');
    await closed;
  }
  return { match, child, closed, stop };
}
