// With no bundler and no package, a page writes into the global registry.
// It may do so before or after widget.js has loaded.
const registry = (window.__APPILOT_WEBMCP__ ??= {
  version: 1,
  tools: new Map(),
  listeners: new Set(),
});

export const tools = registry.tools;
export const contexts = (registry.contexts ??= new Map());
