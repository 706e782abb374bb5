import { collectActions } from '../../../src/registry/collect.js';

/** Gives this process a new window, and returns it. */
export function openPage(fields = {}): any {
  const page = { isSecureContext: true, location: { hostname: 'shop.example' }, ...fields };
  return ((globalThis as any).window = page);
}

/** Writes entries as a page without a bundler would, and returns the registry. */
export function openRawPage({ tools = [], contexts = [] }) {
  const registry = { version: 1, tools: new Map<any, any>(tools), contexts: new Map(contexts) };
  return openPage({ __APPILOT_WEBMCP__: registry }).__APPILOT_WEBMCP__;
}

export function action(name: any, fields = {}): any {
  return { name, description: 'Does something.', execute: () => 'done', ...fields };
}

export const collectedNames = () => collectActions().actions.map(({ name }) => name);

export const CALL = { signal: new AbortController().signal, callId: 'call_1' };
