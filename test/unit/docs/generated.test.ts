// `npm test` trusts scripts/docs.mjs to notice drift, so this shows it some.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { regenerate } from '../../../scripts/generated-docs.mjs';
import { describeElement } from '../../../scripts/manifest.mjs';
import { disagreements, referenceTables, widgetSource } from '../../../scripts/reference.mjs';

const element = describeElement();
const source = widgetSource();
const known = disagreements(element, source);
const added = (...drifted: [unknown, string]) =>
  disagreements(...drifted).filter((problem) => !known.includes(problem));

describe('the check of the generated docs', () => {
  it('names a part or a token that is used and not documented', () => {
    const drifted = `${source} <b part="message halo"> color: var(--appilot-halo, red)`;
    assert.deepEqual(added(element, drifted), [
      'The source has halo: add "@csspart halo".',
      'The source has --appilot-halo: add "@cssprop --appilot-halo".',
    ]);
  });

  it('names one that is documented and not used', () => {
    const drifted = source.replaceAll('part="deny"', '').replaceAll('--appilot-radius', '');
    assert.deepEqual(added(element, drifted), [
      'The source has no deny: remove its @csspart.',
      'The source has no --appilot-radius: remove its @cssprop.',
    ]);
  });

  it("does not take the class's own comment for a use", () => {
    assert.doesNotMatch(source, /@cssprop/);
  });

  it('names an undocumented event and a member with no comment', () => {
    const events = element.events.filter(({ name }) => name !== 'appilot-open');
    const members = [...element.members, { name: 'wave' }];
    assert.deepEqual(added({ ...element, events, members }, source), [
      'The source has appilot-open: add "@fires appilot-open".',
      'wave has no description.',
    ]);
  });

  it('replaces a stale table or listing, and then has nothing to change', async () => {
    const region = (name) => `<!-- generated: ${name} -->\nstale\n<!-- end -->\n\n`;
    const page = `Kept.\n\n${region('strings')}${region('demo/recipes/vue/main.ts')}`;
    const tables = referenceTables(element, { price: 'Costs $& | more' });
    const fresh = await regenerate(page, tables);

    assert.match(fresh, /^Kept\.\n.*`price` +\| Costs \$& \\\| more.*```ts\nimport \{ createApp/s);
    assert.doesNotMatch(fresh, /stale/);
    assert.equal(await regenerate(fresh, tables), fresh);
  });
});
