import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { delta, frame, scripted, step, stream } from './scripted-provider.js';

const call = (name, args, more = {}) => ({ function: { name, arguments: args }, ...more });
const calling = (...calls) => delta({ tool_calls: calls });
const first = { index: 0, id: 'a' };
const END = [delta({}, 'tool_calls'), '[DONE]'];
const UNREADABLE = Symbol('unreadable');

const CASES: [string, unknown[], unknown[]][] = [
  [
    'a call that ends with "stop"',
    [calling(call('f', '{"id":1}', first)), delta({}, 'stop')],
    [['f', { id: 1 }]],
  ],
  [
    'no finish reason before [DONE]',
    [calling(call('f', '{"id":1}', first)), '[DONE]'],
    [['f', { id: 1 }]],
  ],
  ['empty arguments', [calling(call('f', '', first)), ...END], [['f', {}]]],
  ['absent arguments', [calling(call('f', undefined, first)), ...END], [['f', {}]]],
  ['"null" for arguments', [calling(call('f', 'null', first)), ...END], [['f', {}]]],
  ['arguments as an object', [calling(call('f', { id: 1 }, first)), ...END], [['f', { id: 1 }]]],
  [
    'arguments encoded twice',
    [calling(call('f', '"{\\"id\\":1}"', first)), ...END],
    [['f', { id: 1 }]],
  ],
  ['broken arguments', [calling(call('f', '{"id":', first)), ...END], [['f', UNREADABLE]]],
  ['a list for arguments', [calling(call('f', '[1]', first)), ...END], [['f', UNREADABLE]]],
  [
    'arguments lost to the length limit',
    [calling(call('f', '', first)), delta({}, 'length')],
    [['f', UNREADABLE]],
  ],
  [
    'no ids and no indexes',
    [calling(call('f', '{"id":1}')), calling(call('f', '{"id":2}')), ...END],
    [
      ['f', { id: 1 }],
      ['f', { id: 2 }],
    ],
  ],
  [
    'pieces with no index',
    [calling(call('f', '{"id"', { id: 'a' })), calling(call(undefined, ':1}')), ...END],
    [['f', { id: 1 }]],
  ],
  [
    'one index for two calls',
    [
      calling(call('f', '{"id":1}', first)),
      calling(call('f', '{"id":2}', { index: 0, id: 'b' })),
      ...END,
    ],
    [
      ['f', { id: 1 }],
      ['f', { id: 2 }],
    ],
  ],
  [
    'one index for two calls that come in pieces',
    [
      calling(call('f', '', first)),
      calling(call(undefined, '{"id":1}', { index: 0 })),
      calling(call('g', '', { index: 0, id: 'b' })),
      calling(call(undefined, '{"id":2}', { index: 0 })),
      ...END,
    ],
    [
      ['f', { id: 1 }],
      ['g', { id: 2 }],
    ],
  ],
  [
    'one index and one name for two calls that come in pieces',
    [
      calling(call('f', '', first)),
      calling(call(undefined, '{"id":1}', { index: 0 })),
      calling(call('f', '', { index: 0, id: 'b' })),
      calling(call(undefined, '{"id":2}', { index: 0 })),
      ...END,
    ],
    [
      ['f', { id: 1 }],
      ['f', { id: 2 }],
    ],
  ],
  [
    'no index for two calls that come in pieces',
    [
      calling(call('f', '', { id: 'a' })),
      calling(call(undefined, '{"id":1}')),
      calling(call('g', '', { id: 'b' })),
      calling(call(undefined, '{"id":2}')),
      ...END,
    ],
    [
      ['f', { id: 1 }],
      ['g', { id: 2 }],
    ],
  ],
  [
    'one id for two calls',
    [calling(call('f', '{"id":1}', first), call('g', '{}', { index: 1, id: 'a' })), ...END],
    [
      ['f', { id: 1 }],
      ['g', {}],
    ],
  ],
  [
    'one id and one index for two calls',
    [calling(call('f', '{"id":1}', first), call('f', '{"id":2}', first)), ...END],
    [
      ['f', { id: 1 }],
      ['f', { id: 2 }],
    ],
  ],
  [
    'two calls whose pieces alternate',
    [
      calling(call('f', '{"id"', first), call('g', '{"id"', { index: 1, id: 'b' })),
      calling(call(undefined, ':1}', { index: 0 })),
      calling(call(undefined, ':2}', { index: 1 })),
      ...END,
    ],
    [
      ['f', { id: 1 }],
      ['g', { id: 2 }],
    ],
  ],
  [
    'a new id and the name again on each piece',
    [calling(call('f', '{"id"', first)), calling(call('f', ':1}', { index: 0, id: 'b' })), ...END],
    [['f', { id: 1 }]],
  ],
  [
    'a name that comes after the id',
    [calling(first), calling(call('f', '{}', { index: 0 })), ...END],
    [['f', {}]],
  ],
  [
    'a chunk with no choices',
    [calling(call('f', '{}', first)), END[0], { usage: { prompt_tokens: 1 } }, '[DONE]'],
    [['f', {}]],
  ],
];

for (const provider of ['openai-compatible', 'openai']) {
  describe(`${provider} reads`, () => {
    for (const [bend, events, expected] of CASES) {
      it(bend, async (t) => {
        const { model, requests } = await scripted(t, provider, [stream(events)]);
        const { calls } = await step(model);
        const read = calls.map((call) => [
          call.name,
          call.unreadable ? UNREADABLE : call.arguments,
        ]);
        assert.deepEqual(read, expected);
        assert.equal(requests.length, 1);
      });
    }

    it('a whole reply where a stream was asked for', async (t) => {
      const message = {
        role: 'assistant',
        content: 'Looking.',
        tool_calls: [call('f', '{"id":1}', { id: 'a' })],
      };
      const whole = (response) =>
        response.end(JSON.stringify({ choices: [{ index: 0, message }] }, null, 2));
      const { text, calls } = await step((await scripted(t, provider, [whole])).model);
      assert.equal(text, 'Looking.');
      assert.deepEqual(calls, [{ name: 'f', arguments: { id: 1 } }]);
    });

    it('a stream that comes a byte at a time, with comments, CRLF and no last newline', async (t) => {
      const events = [
        delta({ content: '\n' }),
        delta({ content: 'né 🙂' }),
        calling(call('f', { id: 1 }, first)),
      ];
      const bytes = Buffer.from(
        `: hello\n\n${events.map(frame).join('')}data:[DONE]`.replaceAll('\n', '\r\n'),
      );
      const trickle = async (response) => {
        for (const byte of bytes)
          await new Promise((sent) => response.write(Buffer.of(byte), sent));
        response.end();
      };
      const { text, calls } = await step((await scripted(t, provider, [trickle])).model);
      assert.equal(text, '\nné 🙂');
      assert.deepEqual(calls, [{ name: 'f', arguments: { id: 1 } }]);
    });
  });
}
