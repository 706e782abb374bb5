import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OPEN_CHAT, translationFor } from '../../src/widget/locales/page-language.js';
import load from '../../src/widget/locales/translations.js';
import { DEFAULT_STRINGS } from '../../src/widget/strings.js';

const placesByKey = (strings: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(strings).map(([key, text]) => [key, text.match(/\{.*?\}/g)?.sort()]),
  );

for (const [code, openChat] of Object.entries(OPEN_CHAT)) {
  test(`${code} has every key, with the same places, and no English sentence`, async () => {
    const strings = await load(translationFor(code));
    assert.deepEqual(placesByKey(strings), placesByKey(DEFAULT_STRINGS));
    assert.equal(strings.openChat, openChat);
    for (const [key, text] of Object.entries(strings)) {
      assert.ok(text.trim(), key);
      if (text.includes(' ')) assert.notEqual(text, DEFAULT_STRINGS[key]);
    }
  });
}

test('tags are read as people write them', () => {
  const known = { 'de-AT': 'de', pt_BR: 'pt', 'ZH-Hans': 'zh', ' fr ': 'fr', 'es_MX.UTF-8': 'es' };
  for (const [tag, code] of Object.entries(known)) assert.equal(translationFor(tag), code);
  for (const tag of ['', 'en-DE', 'it', 'fry', 'arn-CL', 'constructor', '{{ lang }}']) {
    assert.equal(translationFor(tag), undefined, tag);
  }
});
