import { createPatch, type Operation, type Pointer } from 'rfc6902';
import type { ContextPatch } from '../../protocol/channel.js';
import { isRecord, jsonBytes, jsonEqual, type Json, type JsonObject } from '../../protocol/json.js';
import { MAX_STATE_BYTES } from '../../protocol/limits.js';

export function diffContext(from: JsonObject, to: JsonObject): ContextPatch[] {
  const patches = createPatch(from, to, diffArrays) as ContextPatch[];
  // Thousands of small changes could outgrow a frame, which the context itself never does.
  return jsonBytes(patches) > MAX_STATE_BYTES ? [{ op: 'replace', path: '', value: to }] : patches;
}

/** rfc6902 looks for the shortest edit, which takes seconds at a thousand items. */
function diffArrays(from: unknown, to: unknown, pointer: Pointer): Operation[] | undefined {
  if (!Array.isArray(from) || !Array.isArray(to)) return undefined;
  const path = pointer.toString();
  const appended = appendedTo(from as Json[], to as Json[]);
  if (appended) return appended.map((value) => ({ op: 'add', path: `${path}/-`, value }));
  if (from.length !== to.length) return [{ op: 'replace', path, value: to }];
  return to.flatMap((value: Json, at): Operation[] =>
    jsonEqual(from[at], value) ? [] : [{ op: 'replace', path: `${path}/${at}`, value }],
  );
}

function appendedTo(from: Json[], to: Json[]): Json[] | undefined {
  const keepsAll = from.length <= to.length && from.every((item, at) => jsonEqual(item, to[at]));
  return keepsAll ? to.slice(from.length) : undefined;
}

/**
 * Makes this client's changes since `base` again, on top of the gateway's version. Both sides'
 * keys and appended items are kept. Where both changed one value, this later change wins.
 */
export function mergeContext(base: JsonObject, mine: JsonObject, theirs: JsonObject): JsonObject {
  return merge(base, mine, theirs) as JsonObject;
}

function merge(base?: Json, mine?: Json, theirs?: Json): Json | undefined {
  // Two tabs that mirror one store make the same change, which must not count twice.
  if (jsonEqual(base, mine) || jsonEqual(mine, theirs)) return theirs;
  if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) {
    const appended = appendedTo(base, mine);
    return appended ? [...theirs, ...appended] : mine;
  }
  if (!isRecord(mine) || !isRecord(theirs)) return mine;

  const merged: JsonObject = {};
  for (const key of new Set([...Object.keys(theirs), ...Object.keys(mine)])) {
    const [was, is, other] = [base, mine, theirs].map((side) =>
      isRecord(side) && Object.hasOwn(side, key) ? side[key] : undefined,
    );
    const value = merge(was, is, other);
    if (value !== undefined) merged[key] = value;
  }
  return merged;
}
