import { applyPatch } from 'rfc6902';
import type { ContextPatch } from './channel.js';
import { isDeeperThan, isRecord, jsonBytes, type JsonObject } from './json.js';
import { MAX_CONTEXT_DEPTH, MAX_STATE_BYTES } from './limits.js';

/** rfc6902 skips these keys or follows them into a prototype, so no context may hold them. */
export const PROTOTYPE_KEYS = ['__proto__', 'constructor', 'prototype'];

/** Says why a context may not be synced, if so. Both ends judge by this. */
export function contextProblem(context: JsonObject): string | undefined {
  return shapeProblem(context, MAX_CONTEXT_DEPTH) ?? sizeProblem('context', context);
}

export function sizeProblem(what: string, state: unknown): string | undefined {
  const bytes = jsonBytes(state);
  if (bytes <= MAX_STATE_BYTES) return undefined;
  return `The ${what} would be ${bytes} bytes of JSON; the limit is ${MAX_STATE_BYTES} (64 KB).`;
}

function shapeProblem(value: unknown, depth: number): string | undefined {
  if (isDeeperThan(value, depth)) return `The context has a path deeper than ${MAX_CONTEXT_DEPTH}.`;
  const key = prototypeKeyIn(value);
  return key && `The context may not have a key named "${key}", which could reach a prototype.`;
}

function assertFit(problem: string | undefined): void {
  if (problem) throw new Error(problem);
}

function prototypeKeyIn(value: unknown): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, child] of Object.entries(value)) {
    const found = PROTOTYPE_KEYS.includes(key) ? key : prototypeKeyIn(child);
    if (found) return found;
  }
  return undefined;
}

/** Returns the patched copy, or throws and leaves `context` as it was. */
export function patchContext(context: JsonObject, patches: ContextPatch[]): JsonObject {
  // Checked first, since rfc6902 copies each value by recursion and assignment.
  assertFit(shapeProblem(patches, MAX_CONTEXT_DEPTH + 2));
  let draft = copyOf(context);
  for (const patch of patches) {
    // rfc6902 patches in place, so it cannot replace the whole.
    if (patch.op === 'replace' && patch.path === '' && isRecord(patch.value)) {
      draft = copyOf(patch.value);
      continue;
    }
    assertOwnPath(draft, patch);
    const [failure] = applyPatch(draft, [patch]);
    if (failure) throw new Error(`The patch at "${patch.path}" does not apply.`);
  }
  assertFit(contextProblem(draft));
  return draft;
}

function copyOf(context: JsonObject): JsonObject {
  return JSON.parse(JSON.stringify(context)) as JsonObject;
}

/** rfc6902 would write through `/toString/x` onto a shared built-in, or past an array's end. */
function assertOwnPath(context: JsonObject, { op, path }: ContextPatch): void {
  const [root, ...segments] = path.split('/');
  const keys = segments.map((segment) => segment.replaceAll('~1', '/').replaceAll('~0', '~'));
  const refusal = () => new Error(`The path "${path}" does not lead to the context's own data.`);
  if (root !== '' || keys.length === 0) throw refusal();

  let parent: unknown = context;
  keys.forEach((key, at) => {
    const creates = op === 'add' && at === keys.length - 1;
    if (!canEnter(parent, key, creates)) throw refusal();
    parent = (parent as Record<string, unknown>)[key];
  });
}

function canEnter(parent: unknown, key: string, creates: boolean): boolean {
  if (Array.isArray(parent)) {
    if (creates && key === '-') return true;
    return /^(0|[1-9]\d*)$/.test(key) && Number(key) < parent.length + Number(creates);
  }
  if (!isRecord(parent) || PROTOTYPE_KEYS.includes(key)) return false;
  return creates || Object.hasOwn(parent, key);
}
