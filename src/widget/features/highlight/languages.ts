import type { LanguageFn } from 'highlight.js';
import { onDemand } from '../on-demand.js';

export interface Language {
  name: string;
  load: () => Promise<{ default: LanguageFn }>;
}

/** What may follow a fence. The first name is highlight.js's own. Each grammar is a chunk. */
const GRAMMARS: Record<string, Language['load']> = {
  'bash sh zsh ksh': () => import('highlight.js/lib/languages/bash'),
  'shell console shellsession terminal': () => import('highlight.js/lib/languages/shell'),
  'c h': () => import('highlight.js/lib/languages/c'),
  'cpp c++ cc cxx hpp': () => import('highlight.js/lib/languages/cpp'),
  'csharp cs c#': () => import('highlight.js/lib/languages/csharp'),
  css: () => import('highlight.js/lib/languages/css'),
  dart: () => import('highlight.js/lib/languages/dart'),
  'diff patch': () => import('highlight.js/lib/languages/diff'),
  'dockerfile docker': () => import('highlight.js/lib/languages/dockerfile'),
  'elixir ex exs': () => import('highlight.js/lib/languages/elixir'),
  'go golang': () => import('highlight.js/lib/languages/go'),
  'graphql gql': () => import('highlight.js/lib/languages/graphql'),
  http: () => import('highlight.js/lib/languages/http'),
  'ini toml env dotenv': () => import('highlight.js/lib/languages/ini'),
  java: () => import('highlight.js/lib/languages/java'),
  'javascript js jsx mjs cjs node': () => import('highlight.js/lib/languages/javascript'),
  'json jsonc json5 jsonl': () => import('highlight.js/lib/languages/json'),
  'kotlin kt kts': () => import('highlight.js/lib/languages/kotlin'),
  lua: () => import('highlight.js/lib/languages/lua'),
  'makefile make': () => import('highlight.js/lib/languages/makefile'),
  'markdown md': () => import('highlight.js/lib/languages/markdown'),
  nginx: () => import('highlight.js/lib/languages/nginx'),
  php: () => import('highlight.js/lib/languages/php'),
  'powershell ps1 pwsh': () => import('highlight.js/lib/languages/powershell'),
  'python py python3': () => import('highlight.js/lib/languages/python'),
  r: () => import('highlight.js/lib/languages/r'),
  'ruby rb': () => import('highlight.js/lib/languages/ruby'),
  'rust rs': () => import('highlight.js/lib/languages/rust'),
  'scss sass': () => import('highlight.js/lib/languages/scss'),
  'sql mysql postgres postgresql sqlite': () => import('highlight.js/lib/languages/sql'),
  swift: () => import('highlight.js/lib/languages/swift'),
  'typescript ts tsx mts cts': () => import('highlight.js/lib/languages/typescript'),
  'xml html xhtml svg vue svelte': () => import('highlight.js/lib/languages/xml'),
  'yaml yml': () => import('highlight.js/lib/languages/yaml'),
};

/** Grammars that hand parts of their text to others. */
const EMBEDDED: Record<string, string[]> = {
  dockerfile: ['bash'],
  javascript: ['xml'],
  shell: ['bash'],
  typescript: ['xml'],
  xml: ['css', 'javascript'],
};

const BY_NAME = new Map(
  Object.entries(GRAMMARS).flatMap(([spellings, load]) => {
    const names = spellings.split(' ');
    const language: Language = { name: names[0] as string, load: onDemand(load) };
    return names.map((name) => [name, language]);
  }),
);

/** The language that a fence names, and then those that it embeds. Empty for an unknown one. */
export function languagesFor(fence: string): Language[] {
  // Models also write `JSON`, `js:app.js` and `python{1,3}`.
  const name = BY_NAME.get(fence.toLowerCase().replace(/[:{,].*/, ''))?.name;
  if (!name) return [];
  return [name, ...(EMBEDDED[name] ?? [])].map((each) => BY_NAME.get(each) as Language);
}
