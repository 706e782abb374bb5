// Registers in both ways, and tells the framing test what came of it.
import { collectActions, collectContexts } from '../../../src/registry/collect.js';
import { registerContext, registerTool } from '../../../src/registry/index.js';

const warnings: string[] = [];
console.warn = (text) => warnings.push(text);

const action = (name: string) => ({ name, description: 'Does nothing.', execute() {} });

registerTool(action('bundled'));
registerTool(action('removed')).unregister();
registerContext('bundled', () => 1);
const madeRegistry = '__APPILOT_WEBMCP__' in window;

const registry = ((window as any).__APPILOT_WEBMCP__ ??= { tools: new Map(), contexts: new Map() });
registry.tools.set('raw', action('raw'));
registry.contexts.set('raw', () => 2);

const actions = collectActions().actions.map(({ name }) => name);
const context = collectContexts().values;
parent.postMessage({ secure: isSecureContext, madeRegistry, actions, context, warnings }, '*');
