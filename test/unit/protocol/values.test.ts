import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { jsonEqual } from '../../../src/protocol/json.js';
import { answerProblem } from '../../../src/protocol/prompts.js';

const options = ['tea', { value: 'coffee', label: 'Black coffee' }];

const ANSWERS = {
  text: { fit: ['', 'x'.repeat(32_000)], unfit: [1, ['a'], 'x'.repeat(32_001)] },
  single: { fit: ['tea', 'coffee'], unfit: ['Black coffee', ['tea'], ''] },
  multiple: { fit: [[], ['coffee', 'tea']], unfit: ['tea', ['tea', 'tea'], ['milk'], [['tea']]] },
  confirm: { fit: [true, false], unfit: ['true', 0] },
  number: { fit: [0, -1.5], unfit: ['1', NaN, Infinity, true] },
  date: {
    fit: ['2028-02-29', '0001-01-01'],
    unfit: ['2027-02-29', '2027-13-01', '2027-1-1', '2027-01-01T00:00', '2027-01-01\n', 20270101],
  },
};

for (const [kind, { fit, unfit }] of Object.entries(ANSWERS)) {
  test(`a "${kind}" question takes its own kind of answer, or a skip`, () => {
    const prompt: any = { id: 'p', question: 'Well?', kind, options };
    for (const answer of [...fit, null]) assert.equal(answerProblem(prompt, answer), undefined);
    for (const answer of [...unfit, undefined, {}]) {
      assert.match(answerProblem(prompt, answer), new RegExp(`"${kind}" question must be`));
    }
  });
}

test('jsonEqual agrees with deep equality, whatever the order of keys', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(null, 0, '0'),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('0', 'a', 'b'), tie('value'), { noNullPrototype: true }),
    ),
  }));
  const property = fc.property(value, value, (left, right) => {
    assert.equal(jsonEqual(left, right), isDeepStrictEqual(left, right));
    assert.ok(jsonEqual({ left, right }, structuredClone({ right, left })));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
