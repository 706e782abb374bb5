// The main journeys again in Firefox, chosen by title from the specs that Chromium runs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { findFirefox } from '../../scripts/browser.mjs';
import config from './playwright.config.js';

const JOURNEYS = {
  'main-job.spec.ts': ['streams, asks and acts with consent'],
  'interruptions.spec.ts': ['text goes on after a reload', 'an open question and an open'],
  'navigation.spec.ts': ['three pages of a classic site', 'a page that is slow to arrive'],
  'consent.spec.ts': ['no script can stand in'],
  'tabs.spec.ts': ['an action runs in the tab that asked'],
};

// A renamed test would otherwise drop out unnoticed.
for (const [file, titles] of Object.entries(JOURNEYS)) {
  const spec = readFileSync(join(import.meta.dirname, file), 'utf8');
  const lost = titles.find((title) => !spec.includes(title));
  if (lost) throw new Error(`${file} has no test called "${lost}". Update firefox.config.ts.`);
}

export default defineConfig(config, {
  testMatch: Object.keys(JOURNEYS),
  grep: new RegExp(Object.values(JOURNEYS).flat().join('|')),
  // The page's side is the same for every provider.
  grepInvert: /through anthropic/,
  use: {
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: { executablePath: findFirefox() },
  },
});
