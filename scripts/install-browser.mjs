// Gets a browser onto a machine that has none, so that `npm test` needs only Node.
import { chromium } from 'playwright-core';
import { findBrowser, isOnPath, NO_BROWSER } from './browser.mjs';
import { announce, run, tool } from './commands.mjs';

/** A bare system has no fonts, and text without one has no size. */
const SYSTEM_INSTALLS = {
  'apt-get': [
    ['update'],
    ['install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation'],
  ],
  dnf: [['install', '--assumeyes', 'chromium', 'liberation-sans-fonts']],
  apk: [['add', 'chromium', 'font-liberation']],
};

const isRoot = process.getuid?.() === 0;

function attempt(command) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  try {
    run(command, { env, stdio: ['ignore', 2, 2] });
    return true;
  } catch (error) {
    announce(error.message);
    return false;
  }
}

const playwright = (...args) => attempt(tool('playwright-core', 'playwright-core', ...args));

function download() {
  announce("No browser was found. Trying Playwright's download…");
  const downloaded = playwright('install', '--no-shell', 'chromium');
  // The download leaves out the system's libraries.
  if (downloaded && isRoot && isOnPath('apt-get')) playwright('install-deps', 'chromium');
}

function installFromSystem() {
  const manager = Object.keys(SYSTEM_INSTALLS).find(isOnPath);
  if (!manager) return;
  announce(`Installing Chromium with ${manager}…`);
  for (const args of SYSTEM_INSTALLS[manager]) attempt([manager, ...args]);
}

/** One clear message now, rather than the same failure in every test. */
async function assertStarts(executablePath) {
  try {
    const browser = await chromium.launch({ executablePath });
    await browser.close();
  } catch (cause) {
    const mend =
      'If it lacks libraries, run "sudo npx playwright install-deps chromium". ' +
      'Or set CHROME_PATH to another Chrome, Chromium or Edge.';
    throw new Error(`${cause.message}\n\n${executablePath} does not start. ${mend}`, { cause });
  }
}

export async function ensureBrowser() {
  if (!findBrowser()) download();
  if (!findBrowser() && isRoot) installFromSystem();
  const browser = findBrowser();
  if (!browser) throw new Error(NO_BROWSER);
  await assertStarts(browser);
}
