import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { contextProblem, patchContext } from '../../../src/protocol/context.js';

const seed = 6902;
const FORBIDDEN = ['__proto__', 'constructor', 'prototype'];
const key = fc.constantFrom('a', 'b', '', '0', '1', '-', 'a/b', '~1', 'length', 'toString');
const oddKey = fc.constantFrom(...FORBIDDEN, 'hasOwnProperty', '01', '-1', '1e0', '99');
const { value: json } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 0, false, '', 'é'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  ),
}));
const context = fc.dictionary(key, json, { minKeys: 3, noNullPrototype: true });
const patch = fc.record({
  op: fc.constantFrom('add', 'add', 'replace', 'remove'),
  keys: fc.array(fc.oneof({ arbitrary: key, weight: 6 }, oddKey), { minLength: 1, maxLength: 3 }),
  value: json,
});

const pointer = (keys) =>
  keys.map((part) => `/${part.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
const add = (path, value) => [{ op: 'add' as const, path, value }];
const nested = (depth) => (depth === 0 ? 'leaf' : { next: nested(depth - 1) });

/** RFC 6902 over own data alone, written apart from the code under test. False if it cannot apply. */
function applyByHand(target, { op, keys: [first, ...rest], value }) {
  if (typeof target !== 'object' || target === null || FORBIDDEN.includes(first)) return false;
  const exists = Object.keys(target).includes(first);
  if (rest.length > 0) return exists && applyByHand(target[first], { op, keys: rest, value });

  const added = op === 'remove' ? [] : [structuredClone(value)];
  if (Array.isArray(target)) {
    const appends = op === 'add' && ['-', String(target.length)].includes(first);
    if (appends) target.push(...added);
    else if (exists) target.splice(Number(first), op === 'add' ? 0 : 1, ...added);
    return appends || exists;
  }
  if (op === 'remove') delete target[first];
  else if (exists || op === 'add') target[first] = added[0];
  return exists || op === 'add';
}

function builtIns() {
  const shared = [Object, Object.prototype, Array.prototype, Function.prototype, String.prototype];
  const methods = [Object.prototype.toString, Array.prototype.toString, {}.hasOwnProperty];
  return [...shared, ...methods].map((builtIn) => Object.getOwnPropertyDescriptors(builtIn));
}

test('patches apply as RFC 6902 says or not at all, and touch nothing else', () => {
  const builtInsBefore = builtIns();
  const counts = { applied: 0, refused: 0 };

  const steps = fc.array(patch, { minLength: 1, maxLength: 3 });
  const property = fc.property(context, steps, (before: any, changes) => {
    const patches: any = changes.map(({ op, keys, value }) => ({ op, path: pointer(keys), value }));
    const inputs = JSON.stringify([before, patches]);
    const expected = structuredClone(before);

    if (changes.every((change) => applyByHand(expected, change))) {
      assert.deepEqual(patchContext(before, patches), expected);
      counts.applied += 1;
    } else {
      assert.throws(() => patchContext(before, patches), /own data/);
      counts.refused += 1;
    }
    assert.equal(JSON.stringify([before, patches]), inputs);
  });
  fc.assert(property, { seed, numRuns: 5000 });

  assert.deepEqual(builtIns(), builtInsBefore);
  assert.ok(counts.applied > 300 && counts.refused > 300, JSON.stringify(counts));
});

test('a later patch does not change the value that an earlier one carried', () => {
  for (const op of ['add', 'replace'] as const) {
    const first = { op, path: '/list', value: [] };
    assert.deepEqual(patchContext({ list: 0 }, [first, ...add('/list/-', 1)]), { list: [1] });
    assert.deepEqual(first.value, []);
  }
});

test('the whole context can be replaced by an object, under the same limits', () => {
  const whole = (value) => ({ op: 'replace' as const, path: '', value });
  const first = whole({ list: [] });
  assert.deepEqual(patchContext({ a: 1 }, [first, ...add('/list/-', 1)]), { list: [1] });
  assert.deepEqual(first.value, { list: [] });

  assert.deepEqual(patchContext({}, [whole(nested(10))]), nested(10));
  assert.throws(() => patchContext({}, [whole(nested(11))]), /deeper than 10/);
  assert.throws(() => patchContext({}, [whole(JSON.parse('{"__proto__":{}}'))]), /__proto__/);
  for (const value of [[], null, 'text']) {
    assert.throws(() => patchContext({}, [whole(value)]), /own data/);
  }
});

test('a path must start at the root and name something in it', () => {
  for (const path of ['', 'a', 'a/b', '#/a']) {
    assert.throws(() => patchContext({ a: {} }, add(path, 1)), /own data/);
  }
});

test('a key that could reach a prototype is refused by name, wherever it is', () => {
  for (const name of FORBIDDEN) {
    const value = JSON.parse(`{"list":[{"${name}":{"admin":true}}]}`);
    assert.throws(() => patchContext({}, add('/a', value)), new RegExp(`"${name}"`));
    assert.match(contextProblem(value), new RegExp(`"${name}"`));
  }
});

test('a context may be 65,536 bytes of UTF-8 JSON and no more', () => {
  const text = fc.string({ unit: 'binary', maxLength: 40 });
  const property = fc.property(text, (start) => {
    const room = 65_536 - Buffer.byteLength(JSON.stringify({ a: start }));
    const full = start + 'x'.repeat(room);
    assert.deepEqual(patchContext({}, add('/a', full)), { a: full });
    assert.throws(() => patchContext({}, add('/a', `${full}x`)), /65537 bytes/);
  });
  fc.assert(property, { seed, numRuns: 50 });
});

test('only the outcome counts against the size limit', () => {
  const large = 'x'.repeat(60_000);
  const patches = [...add('/b', large), { op: 'remove' as const, path: '/a' }];
  assert.deepEqual(patchContext({ a: large }, patches), { b: large });
});

test('a path may have 10 segments and no more, however path and value share them', () => {
  for (let inPath = 1; inPath <= 10; inPath++) {
    const before: any = nested(inPath);
    const path = '/next'.repeat(inPath);
    assert.deepEqual(patchContext(before, add(path, nested(10 - inPath))), nested(10));
    assert.throws(() => patchContext(before, add(path, nested(11 - inPath))), /deeper than 10/);
  }
});
