import { APICallError } from '@ai-sdk/provider';
import type { FailureCode } from './failures.js';

const MAX_RETRIES = 2;
const FIRST_WAIT_MS = 500;
/** A visitor is watching: past this, an error with a Retry button serves them better. */
const MAX_WAIT_MS = 20_000;

const PASSING: string[] = [
  'rate_limit',
  'provider_unavailable',
  'provider_unreachable',
  'stream_cut',
] satisfies FailureCode[];

/** How long to wait before trying again, or nothing if it is time to give up. */
export function retryDelay(code: string, error: unknown, retries: number): number | undefined {
  if (!PASSING.includes(code) || retries >= MAX_RETRIES) return undefined;
  // The jitter keeps conversations that failed together from retrying together.
  const wait = askedWait(error) ?? FIRST_WAIT_MS * 2 ** retries * (1 + Math.random() / 2);
  return wait <= MAX_WAIT_MS ? wait : undefined;
}

function askedWait(error: unknown): number | undefined {
  if (!APICallError.isInstance(error)) return undefined;
  const { 'retry-after-ms': milliseconds, 'retry-after': after = '' } = error.responseHeaders ?? {};
  // Gemini says it in the body.
  const inBody = /"retryDelay":\s*"([\d.]+)s"/.exec(error.responseBody ?? '')?.[1];
  const wait = [
    Number(milliseconds || NaN),
    Number(after || inBody) * 1000,
    Date.parse(after) - Date.now(),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
