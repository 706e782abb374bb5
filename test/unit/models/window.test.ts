import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { toMessages } from '../../../src/gateway/models/provider/messages.js';
import { WindowFitter } from '../../../src/gateway/models/provider/window.js';
import { LOOKUP, pastCall, refusal, reply, scripted, step } from './scripted-provider.js';

const SMALL = { modelWindow: 4096 };
const hi = reply('ollama', 'Hi');
const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));
const turnWith = (userText, result) => ({
  userText,
  steps: [
    { text: '', calls: [pastCall(`call_${userText}`, result)] },
    { text: 'Done.', calls: [] },
  ],
});

it('a huge result and a huge context are shortened to fit 4,096 tokens', async (t) => {
  const { model, requests } = await scripted(t, 'ollama', [hi], SMALL);
  await step(model, {
    instructions: 'Sell hats.',
    context: { rows: 'row '.repeat(15_000) },
    turns: [
      {
        userText: 'Which is cheapest?',
        steps: [{ text: '', calls: [pastCall('call_a', `START ${'帽子🙂'.repeat(6000)}`)] }],
      },
    ],
  });
  const [system, question, , result] = requests[0].body.messages;
  assert.ok(bytesOf(requests[0].body) < 4096 * 3);
  assert.match(system.content, /Sell hats\.[^]*row row[^]*Shortened/);
  assert.equal(question.content, 'Which is cheapest?');
  assert.match(result.content, /^START [帽子🙂]{500,}\n\[Shortened/u);
});

it('a result that fits is sent whole', async (t) => {
  const { model, requests } = await scripted(t, 'openai', [hi]);
  const content = 'x'.repeat(65_536);
  await step(model, {
    turns: [{ userText: 'Go', steps: [{ text: '', calls: [pastCall('call_a', content)] }] }],
  });
  assert.equal(requests[0].body.messages.at(-1).content, content);
});

it('an endless history is read only until the window is full', async (t) => {
  const { model, requests } = await scripted(t, 'ollama', [hi], SMALL);
  let read = 0;
  async function* history() {
    yield { userText: 'Now', steps: [] };
    for (;;) yield turnWith(`${(read += 1)}`, 'found '.repeat(30));
  }
  const { trace } = await step(model, { history: history() });
  const asked = requests[0].body.messages.filter(({ role }) => role === 'user');
  assert.deepEqual(
    asked.slice(-3).map(({ content }) => content),
    ['2', '1', 'Now'],
  );
  assert.deepEqual([trace.trimmed, trace.turns, read], [true, asked.length, asked.length]);
});

it('one huge turn does not push out those before it', async (t) => {
  const { model } = await scripted(t, 'ollama', [hi], SMALL);
  const turns = [
    { userText: 'Now', steps: [] },
    turnWith('big', 'x'.repeat(65_000)),
    turnWith('old', 'ok'),
  ];
  assert.equal((await step(model, { turns })).trace.turns, 3);
});

it('a message that cannot fit is refused unsent, and the next one works', async (t) => {
  const { model, requests } = await scripted(t, 'ollama', [hi], SMALL);
  const long = { userText: 'word '.repeat(6000), steps: [] };
  await assert.rejects(step(model, { turns: [long] }), {
    code: 'too_long',
    detail: /tokens of 4096/,
  });
  assert.equal(requests.length, 0);
  assert.equal((await step(model, { turns: [{ userText: 'Sorry', steps: [] }, long] })).text, 'Hi');
});

it('a provider whose window is smaller than the setting is sent less', async (t) => {
  const picky = (response, body) =>
    (bytesOf(body) > 12_000 ? refusal(400, 'maximum context length is 4096 tokens') : hi)(response);
  const { model, requests } = await scripted(t, 'openai-compatible', [picky]);
  const turns = Array.from({ length: 80 }, (_, age) => turnWith(`${age}`, 'x'.repeat(1000)));
  assert.equal(
    (await step(model, { turns: [{ userText: 'Now', steps: [] }, ...turns] })).text,
    'Hi',
  );
  assert.equal(requests.at(-1).body.messages.at(-1).content, 'Now');
});

it('any history fits its window, with the message whole and every call answered', async () => {
  const text = fc
    .tuple(fc.constantFrom('a ', '語'), fc.constantFrom(1, 40, 900, 20_000))
    .map(([unit, count]) => unit.repeat(count));
  const pastStep = fc.record({
    text,
    calls: fc.array(
      fc.tuple(fc.uuid(), text).map(([id, result]) => pastCall(id, result)),
      { minLength: 1, maxLength: 3 },
    ),
  });
  const turn = fc.record({ userText: text, steps: fc.array(pastStep, { maxLength: 12 }) });

  await fc.assert(
    fc.asyncProperty(
      fc.array(turn, { minLength: 1, maxLength: 5 }),
      text,
      fc.integer({ min: 2048, max: 40_000 }),
      async (turns, note, window) => {
        turns[0]!.userText = 'The question';
        const history = (async function* () {
          yield* turns;
        })();
        const fitted = await new WindowFitter({
          instructions: '',
          context: { note },
          tools: [LOOKUP],
          history,
        } as any).fit(window);
        const parts: any[] = (await toMessages(fitted.turns, 'm')).flatMap(
          ({ content }): any => content,
        );
        const idsOf = (type) =>
          parts.filter((part) => part.type === type).map((part) => part.toolCallId);
        const sent =
          fitted.system + parts.map((part) => part.text ?? part.output?.value ?? '').join('');

        assert.ok(Buffer.byteLength(sent) <= window * 3);
        assert.equal(fitted.turns.at(-1)!.userText, 'The question');
        assert.deepEqual(idsOf('tool-call'), idsOf('tool-result'));
        const newest = turns[0]!.steps.at(-1)?.calls.at(-1)?.id;
        if (newest) assert.equal(idsOf('tool-result').at(-1), newest);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});
