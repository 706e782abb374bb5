import assert from 'node:assert/strict';
import { test } from 'node:test';
import { z } from 'zod';
import { clientAction } from '../../../src/gateway/tools/client-action.js';
import { withinTimeLimit } from '../../../src/gateway/tools/time-limit.js';

const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';
const DRAFT_2020 = 'https://json-schema.org/draft/2020-12/schema';

function checkOf(schema) {
  const parameters = { type: 'object', ...schema };
  return clientAction({ name: 'act', description: 'Acts.', parameters }, '').check;
}

/** Checks one argument against its own schema. */
function valueCheckOf(value, rest = {}) {
  const check = checkOf({ properties: { value }, ...rest });
  return (given) => check({ value: given });
}

for (const target of ['draft-7', 'draft-2020-12'] as const) {
  test(`what zod exports as ${target} is checked`, () => {
    const tree = z.object({
      get children() {
        return z.array(tree);
      },
    });
    const shape = z.object({
      email: z.email(),
      id: z.uuid(),
      day: z.iso.date(),
      time: z.iso.time(),
      price: z.number().multipleOf(0.01),
      place: z.tuple([z.number(), z.number()]),
      note: z.string().nullable(),
      tree,
    });
    const check = checkOf(z.toJSONSchema(shape, { target }));
    const pairs = {
      email: ['ada@example.com', 'ada..l@example.com'],
      id: ['3f2b8c1e-5d4a-4b6f-9c7e-1a2b3c4d5e6f', '3f2b'],
      day: ['2028-02-29', '2027-02-29'],
      time: ['14:30', '25:00'],
      price: [0.07, 0.075],
      place: [
        [1, 2],
        [1, 'north'],
      ],
      note: [null, 0],
      tree: [{ children: [{ children: [] }] }, { children: [{}] }],
    };
    const sound = Object.fromEntries(Object.entries(pairs).map(([name, [fit]]) => [name, fit]));

    assert.equal(check(sound), undefined);
    for (const [name, [, unfit]] of Object.entries(pairs)) {
      assert.match(check({ ...sound, [name]: unfit }), new RegExp(`^arguments/${name}`));
    }
  });
}

test("either draft's tuples are understood, whether or not the schema names its draft", () => {
  const pair = [{ type: 'string' }, { type: 'number' }];
  const checks = [
    valueCheckOf({ items: pair }),
    valueCheckOf({ items: pair }, { $schema: DRAFT_07 }),
    valueCheckOf({ prefixItems: pair }),
    valueCheckOf({ prefixItems: pair }, { $schema: DRAFT_2020 }),
  ];
  for (const check of checks) {
    assert.equal(check(['a', 1]), undefined);
    assert.match(check(['a', 'b']), /value\/1 must be number/);
  }
});

test('checking neither coerces nor fills in, and inherited members are not arguments', () => {
  const check = checkOf({ properties: { count: { type: 'number', default: 1 } } });
  const args = {};
  assert.equal(check(args), undefined);
  assert.deepEqual(args, {});
  assert.match(check({ count: '1' }), /must be number/);
  assert.match(checkOf({ required: ['toString'] })({}), /required property 'toString'/);
});

test('a reference to anything outside the schema is refused', () => {
  for (const $ref of ['https://schemas.invalid/a.json', 'other.json', DRAFT_07, '#/$defs/none']) {
    assert.throws(() => valueCheckOf({ $ref }), /can't resolve reference/);
  }
});

test("one page's $id neither clashes with another's nor can be reached from it", () => {
  for (const $id of ['https://schemas.invalid/shared', DRAFT_07, DRAFT_2020]) {
    const words = valueCheckOf({ type: 'string' }, { $id });
    const numbers = valueCheckOf({ type: 'number' }, { $id });
    assert.deepEqual([words('a'), numbers(1)], [undefined, undefined]);
    assert.match(words(1), /must be string/);
    assert.throws(() => valueCheckOf({ $ref: $id }), /can't resolve reference/);
  }
});

test('an asynchronous schema, whose promise would pass for valid, is refused', () => {
  assert.throws(() => checkOf({ $async: true }), /\$async/);
  assert.throws(() => valueCheckOf({ $async: true, type: 'string' }), /async/);
});

test('a pattern that backtracks without end still gets its true answer', () => {
  const check = valueCheckOf({ pattern: '^(a+)+$' });
  assert.match(check(`${'a'.repeat(5000)}!`), /must match pattern/);
  assert.equal(check('a'.repeat(5000)), undefined);
});

test('patterns mean what they mean in JavaScript', () => {
  const patterns = ['^\\S+\\s\\S+$', '^.+$', '^\\p{L}+$', '^.{2}$', '^[^]*b$', '\\bb'];
  const texts = ['山田\u3000太郎', 'a\u00a0b', 'a b', 'a\rb', 'a\vb', 'ab\n', 'éb', '😀😀', ''];
  for (const pattern of patterns) {
    const check = valueCheckOf({ pattern });
    for (const text of texts) {
      const matches = new RegExp(pattern, 'u').test(text);
      assert.equal(check(text) === undefined, matches, JSON.stringify([pattern, text]));
    }
  }
  assert.equal(valueCheckOf({ pattern: '^[\\w-.]{3}\\-$' })('a.b-'), undefined);
  assert.throws(() => valueCheckOf({ pattern: '(' }), /Invalid regular expression/);
});

test('a check that would never end is given up, and the arguments are refused', () => {
  const lookAhead = valueCheckOf({ pattern: '^(?=(a+)+$)' });
  assert.match(lookAhead(`${'a'.repeat(64)}!`), /too complex/);
  assert.equal(lookAhead('aaa'), undefined);

  const $defs = { 60: { type: 'string' } };
  for (let level = 0; level < 60; level++) {
    const next = { $ref: `#/$defs/${level + 1}` };
    $defs[level] = { allOf: [next, next] };
  }
  assert.match(valueCheckOf({ $ref: '#/$defs/0' }, { $defs })('a'), /too complex/);
  assert.match(checkOf({ allOf: [{ $ref: '#' }] })({}), /too complex/);
});

test('a check that a busy machine kept waiting is not taken for a slow one', () => {
  let attempts = 0;
  const starvedAtFirst = () => {
    attempts += 1;
    if (attempts === 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    return 'checked';
  };
  assert.equal(withinTimeLimit(250, starvedAtFirst), 'checked');
});

test('a schema may be 24 deep and 16,384 bytes, and no more', () => {
  const negated = (depth) => (depth === 0 ? {} : { not: negated(depth - 1) });
  assert.equal(checkOf(negated(24))({}), undefined);
  assert.throws(() => checkOf(negated(25)), /deeper than 24/);

  const title = 'x'.repeat(16_384 - JSON.stringify({ type: 'object', title: '' }).length);
  assert.equal(checkOf({ title })({}), undefined);
  assert.throws(() => checkOf({ title: `${title}x` }), /over 16384 bytes/);
});
