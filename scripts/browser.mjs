// Finds the browser that both test runners drive.
import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'microsoft-edge',
  'msedge',
];

/** This list takes the place of Playwright's own, so it repeats what the tests need of that. */
const UNWANTED_FEATURES = [
  // Pages of the browser's own, which cost each test a second of CPU.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'InitialWebUI', 'WebUIReloadButton'],
  'SpareRendererForSitePerProcess',
  // Services that call out.
  ...['Translate', 'MediaRouter', 'DialMediaRouteProvider', 'OptimizationHints', 'LensOverlay'],
  ...['NetworkTimeServiceQuerying', 'AimEnabled', 'GlobalMediaControls', 'HttpsUpgrades'],
  // What Playwright cannot drive.
  ...['PaintHolding', 'DestroyProfileOnBrowserClose', 'AvoidUnnecessaryBeforeUnloadCheckSync'],
  ...['ThirdPartyStoragePartitioning', 'BlockOriginHeaderModificationOnRedirect'],
  'AvoidCorsURLLoaderRestartOnRedirect',
];

export const NO_BROWSER = `The browser tests need Chrome, Chromium or Edge, and none was found. Install one:
  any system       npx playwright install chromium
  Debian           sudo apt-get install chromium
  Fedora           sudo dnf install chromium
  macOS, Windows   https://www.google.com/chrome/
Or set CHROME_PATH to the executable of one that you have.`;

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function placesOnPath(commands, env) {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return commands.flatMap((command) => folders.map((folder) => join(folder, command + suffix)));
}

export function isOnPath(command) {
  return placesOnPath([command], process.env).some(isExecutable);
}

function usualPlaces(env) {
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].flatMap((app) =>
      ['/', homedir()].map((root) => join(root, `Applications/${app}.app/Contents/MacOS/${app}`)),
    );
  }
  if (process.platform === 'win32') {
    const roots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter(Boolean);
    return [
      'Google/Chrome/Application/chrome.exe',
      'Chromium/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ].flatMap((program) => roots.map((root) => join(root, program)));
  }
  return [
    '/usr/bin/chromium',
    '/usr/bin/chromium-browser',
    '/opt/google/chrome/chrome',
    '/snap/bin/chromium',
    '/opt/microsoft/msedge/msedge',
  ];
}

/** The path of a browser: CHROME_PATH, then PATH, the usual places and Playwright's own. */
export function findBrowser(env = process.env) {
  if (env.CHROME_PATH) {
    if (isExecutable(env.CHROME_PATH)) return env.CHROME_PATH;
    throw new Error(
      `CHROME_PATH is "${env.CHROME_PATH}", which is not an executable file. Correct it or unset it.`,
    );
  }
  const places = [...placesOnPath(COMMANDS, env), ...usualPlaces(env), chromium.executablePath()];
  return places.find(isExecutable);
}

/** The path of an installed Firefox: FIREFOX_PATH, then PATH. */
export function findFirefox(env = process.env) {
  const places = env.FIREFOX_PATH
    ? [env.FIREFOX_PATH]
    : placesOnPath(['firefox-esr', 'firefox'], env);
  const found = places.find(isExecutable);
  if (found) return found;
  throw new Error(
    `Firefox was not found ${env.FIREFOX_PATH ? `at "${env.FIREFOX_PATH}"` : 'on PATH'}. ` +
      'Install it (Debian: sudo apt-get install firefox-esr), or set FIREFOX_PATH to its executable.',
  );
}

/** Playwright's launch options for the browser that `findBrowser` gives. */
export function launchOptions(...args) {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(NO_BROWSER);
  return { executablePath, args: [`--disable-features=${UNWANTED_FEATURES.join()}`, ...args] };
}
