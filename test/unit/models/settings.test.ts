import assert from 'node:assert/strict';
import { it } from 'node:test';
import { createModel } from '../../../src/gateway/models/index.js';
import { readSettings } from '../../../src/gateway/models/provider/settings.js';
import { KEY, reply, scripted, step } from './scripted-provider.js';

it('a model may be typed loosely, and its id is kept as it is', () => {
  const nameOf = (model) =>
    createModel({ model, modelUrl: 'localhost:1', modelKey: KEY, env: {} }).name;
  assert.equal(nameOf(' OpenAI : Big-One '), 'openai:Big-One');
  assert.equal(nameOf('"ollama:qwen3:8b"'), 'ollama:qwen3:8b');
  assert.equal(nameOf('OpenAI_compatible:org/model'), 'openai-compatible:org/model');
  assert.equal(nameOf('OFFLINE'), 'offline');
});

for (const [provider, typed, path] of [
  ['openai-compatible', '', '/v1/chat/completions'],
  ['openai-compatible', '/api/v2// ', '/api/v2/chat/completions'],
  ['openai-compatible', '/v1/chat/completions/', '/v1/chat/completions'],
  ['openai-compatible', '/chat/completions', '/chat/completions'],
  ['ollama', '/api/chat', '/v1/chat/completions'],
  ['anthropic', '/', '/v1/messages'],
  ['anthropic', '/proxy/v1/messages', '/proxy/v1/messages'],
  [
    'google',
    '/v1beta/models/m0:generateContent',
    '/v1beta/models/m1:streamGenerateContent?alt=sse',
  ],
]) {
  it(`${provider} at "host${typed}" is called at ${path}`, async (t) => {
    const { connect, url, requests } = await scripted(t, provider, [reply(provider, 'Hi')]);
    await step(connect({ modelUrl: ` ${url}${typed}` }));
    assert.equal(requests[0].url, path);
  });
}

it("the key is Appilot's own variable, else the provider's, less quotes and spaces", () => {
  const keyOf = (model, env, modelKey?) =>
    readSettings({ model, modelUrl: 'localhost:1', modelKey, env })!.key;
  assert.equal(
    keyOf('openai:m', { OPENAI_API_KEY: ' "usual"\r\n', APPILOT_MODEL_KEY: '' }),
    'usual',
  );
  assert.equal(keyOf('openai:m', { OPENAI_API_KEY: 'usual', APPILOT_MODEL_KEY: 'own' }), 'own');
  assert.equal(keyOf('google:m', { GEMINI_API_KEY: 'usual' }, "'Bearer given'"), 'given');
  assert.equal(
    keyOf('openai-compatible:m', { OPENAI_API_KEY: 'not for other servers' }),
    undefined,
  );
});

for (const [options, message] of [
  [{ model: 'gpt-5' }, /provider:ID, not "gpt-5".*anthropic, openai/],
  [{ model: 'constructor:x' }, /provider:ID/],
  [{ model: 'openai:' }, /names no model/],
  [{ model: 'anthropic:m' }, /needs a key\. Set ANTHROPIC_API_KEY or APPILOT_MODEL_KEY/],
  [
    { model: 'openai:m', modelKey: 'secret\u200b' },
    /APPILOT_MODEL_KEY holds a space or a character/,
  ],
  [{ model: 'openai-compatible:m' }, /Add --model-url/],
  [{ model: 'ollama:m', modelUrl: 'models.example/secret' }, /starts with https/],
  [
    { model: 'ollama:m', modelUrl: 'http://a:secret@localhost:1' },
    /Put the key in APPILOT_MODEL_KEY/,
  ],
] as const) {
  it(`${JSON.stringify(options)} is refused at the start`, () => {
    assert.throws(
      () => createModel({ ...options, env: {} }),
      (error: Error) => message.test(error.message) && !error.message.includes('secret'),
    );
  });
}
