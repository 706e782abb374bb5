import type { AttachmentKind } from '../../../protocol/attachments.js';
import { PROVIDERS, type Provider, type ProviderName } from './providers.js';

export interface ModelOptions {
  /** `offline`, or `provider:ID`. */
  model: string;
  modelUrl?: string;
  modelKey?: string;
  modelWindow?: number;
  attachments?: AttachmentKind[];
  env: Record<string, string | undefined>;
}

export interface ProviderSettings {
  provider: ProviderName;
  id: string;
  url: string;
  key?: string;
  /** The variable to name when the key is refused. */
  keyVariable: string;
  window: number;
}

const OWN_KEY_VARIABLE = 'APPILOT_MODEL_KEY';
const PROVIDER_NAMES = Object.keys(PROVIDERS) as ProviderName[];
const PASTED_ENDPOINT = /\/(chat\/completions|responses|messages|models(\/[^/]*)?)$/i;
const OLLAMA_OWN_API = /\/api(\/chat|\/generate)?$/i;

/** Tidies what the operator typed. Gives nothing for the offline model. */
export function readSettings(options: ModelOptions): ProviderSettings | undefined {
  const typed = unquote(options.model);
  if (typed.toLowerCase() === 'offline') return undefined;
  const { provider, id } = readName(typed);
  return {
    provider,
    id,
    url: readUrl(unquote(options.modelUrl), provider),
    ...readKey(options, provider),
    window: options.modelWindow ?? PROVIDERS[provider].window,
  };
}

function unquote(typed = ''): string {
  return typed
    .trim()
    .replace(/^["'`“‘](.*)["'`”’]$/s, '$1')
    .trim();
}

function readName(typed: string): { provider: ProviderName; id: string } {
  // An id may hold colons of its own, as "qwen3:8b" does.
  const [before = '', ...rest] = typed.split(':');
  const spelled = before
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  const provider = PROVIDER_NAMES.find((name) => name === spelled);
  if (!provider) {
    throw new Error(
      `--model must be "offline" or provider:ID, not "${typed}". The providers are ${PROVIDER_NAMES.join(', ')}.`,
    );
  }
  const id = rest.join(':').trim();
  if (!id) throw new Error(`--model names no model. Add its id: --model ${provider}:ID.`);
  return { provider, id };
}

/** Its errors never repeat the address, which may hold a secret. */
function readUrl(typed: string, name: ProviderName): string {
  const provider: Provider = PROVIDERS[name];
  const address = typed || provider.url;
  if (!address) {
    throw new Error(
      `--model ${name} needs the server's address. Add --model-url, such as http://127.0.0.1:8000/v1.`,
    );
  }
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])(:|\/|$)/i.test(address);
  const url = URL.parse(isLocal ? `http://${address}` : address);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error('--model-url must be a whole address that starts with https:// or http://.');
  }
  if (url.username || url.password || url.search) {
    throw new Error(
      `--model-url may not hold a password or a query. Put the key in ${OWN_KEY_VARIABLE}.`,
    );
  }

  const path = url.pathname.replace(/\/+$/, '');
  if (name === 'ollama' && OLLAMA_OWN_API.test(path)) {
    return url.origin + path.replace(OLLAMA_OWN_API, provider.apiPath);
  }
  // A whole endpoint says where the API is, even if that is the root.
  return url.origin + (path ? path.replace(PASTED_ENDPOINT, '') : provider.apiPath);
}

function readKey({ modelKey, env }: ModelOptions, name: ProviderName) {
  const usual: string[] = PROVIDERS[name].keyVariables;
  const given = [
    { keyVariable: OWN_KEY_VARIABLE, key: modelKey },
    ...[OWN_KEY_VARIABLE, ...usual].map((keyVariable) => ({ keyVariable, key: env[keyVariable] })),
  ]
    .map(({ keyVariable, key }) => ({ keyVariable, key: unquote(key).replace(/^Bearer\s+/i, '') }))
    .find(({ key }) => key !== '');

  if (given && /[^!-~]/.test(given.key)) {
    throw new Error(
      `${given.keyVariable} holds a space or a character that no key has. Copy the key again.`,
    );
  }
  if (!given && usual[0]) {
    throw new Error(`--model ${name} needs a key. Set ${usual[0]} or ${OWN_KEY_VARIABLE}.`);
  }
  return given ?? { keyVariable: OWN_KEY_VARIABLE };
}
