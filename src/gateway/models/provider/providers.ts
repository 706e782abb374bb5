import type { LanguageModelV3 } from '@ai-sdk/provider';
import { ATTACHMENT_KINDS, type AttachmentKind } from '../../../protocol/attachments.js';
import { mendingFetch } from './bent-streams.js';

export interface Provider {
  /** Absent if the operator must give one. */
  url?: string;
  /** The path of its API, added to an address that has none. */
  apiPath: string;
  /** The usual variables for its key. Empty if it may need none. */
  keyVariables: string[];
  /** In tokens: small enough for the provider's usual models. */
  window: number;
  /** The files that its usual models read. */
  attachments: readonly AttachmentKind[];
  /** Of images and PDFs in one request. With base64's extra third, it is under the provider's limit. */
  fileBytes: number;
  /** Loads this provider's package, so that a gateway holds no other in memory. */
  connect(id: string, access: { baseURL: string; apiKey?: string }): Promise<LanguageModelV3>;
}

const MB = 1024 * 1024;

// The package files thought signatures under this name, but reads them back only from "google".
const compatible: Provider['connect'] = async (id, access) => {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ ...access, name: 'google', fetch: mendingFetch }).chatModel(id);
};

export const PROVIDERS = {
  anthropic: {
    url: 'https://api.anthropic.com',
    apiPath: '/v1',
    keyVariables: ['ANTHROPIC_API_KEY'],
    window: 200_000,
    attachments: ATTACHMENT_KINDS,
    fileBytes: 20 * MB,
    async connect(id, access) {
      const { createAnthropic } = await import('@ai-sdk/anthropic');
      return createAnthropic(access).languageModel(id);
    },
  },
  openai: {
    url: 'https://api.openai.com',
    apiPath: '/v1',
    keyVariables: ['OPENAI_API_KEY'],
    window: 128_000,
    attachments: ATTACHMENT_KINDS,
    fileBytes: 20 * MB,
    async connect(id, access) {
      const { createOpenAI } = await import('@ai-sdk/openai');
      return createOpenAI({ ...access, fetch: mendingFetch }).chat(id);
    },
  },
  google: {
    url: 'https://generativelanguage.googleapis.com',
    apiPath: '/v1beta',
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
    window: 200_000,
    attachments: ATTACHMENT_KINDS,
    fileBytes: 13 * MB,
    async connect(id, access) {
      const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
      return createGoogleGenerativeAI(access).languageModel(id);
    },
  },
  ollama: {
    url: 'http://127.0.0.1:11434',
    apiPath: '/v1',
    keyVariables: [],
    window: 4096,
    attachments: ['text'],
    fileBytes: 13 * MB,
    connect: compatible,
  },
  'openai-compatible': {
    apiPath: '/v1',
    keyVariables: [],
    window: 32_768,
    attachments: ['text'],
    fileBytes: 13 * MB,
    connect: compatible,
  },
} satisfies Record<string, Provider>;

export type ProviderName = keyof typeof PROVIDERS;
