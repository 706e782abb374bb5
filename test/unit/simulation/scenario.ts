// What fast-check generates and shrinks: a list of things that happen, and when.
import fc from 'fast-check';
import { CUTS } from './network.js';

/** Random timing alone would seldom land in these few milliseconds. */
const MOMENTS = [
  ...['message', 'claim', 'claim', 'result', 'phx_join'].flatMap((command) => [
    `${command} sent`,
    `${command} taken`,
  ]),
  'offer taken',
  'text heard',
  'text heard',
  'text heard',
  'entries heard',
  'handler running',
  'handler running',
  'dock shown',
  'dock shown',
  'dock shown',
  'question shown',
];

/** On both sides of the heartbeat, the probe, and the gateway's waits for a page. */
const duration = fc.constantFrom(0, 5, 50, 300, 300, 1500, 2500, 11_000, 28_000, 45_000, 130_000);
const shortly = fc.constantFrom(0, 0, 2, 10, 40, 200, 1000, 4000);

const deed = <Kind extends string, Fields>(
  weight: number,
  kind: Kind,
  fields = {} as { [Name in keyof Fields]: fc.Arbitrary<Fields[Name]> },
) => ({
  weight,
  arbitrary: fc.record(fields).map((values) => ({ kind, ...(values as Fields) })),
});

const leaving = fc.constantFrom('closes' as const, 'vanishes' as const, 'is cached' as const);

const action = fc.oneof(
  deed(3, 'send'),
  deed(3, 'stop'),
  deed(1, 'retry'),
  deed(1, 'allow'),
  deed(1, 'deny'),
  deed(1, 'answer'),
  deed(1, 'change context'),
  deed(3, 'change context in every tab'),
  deed(5, 'cut', { how: fc.constantFrom(...CUTS) }),
  deed(3, 'delay', { direction: fc.constantFrom('up' as const, 'down' as const), ms: duration }),
  deed(2, 'go offline', { how: fc.constantFrom(...CUTS), ms: duration }),
  deed(5, 'replace page', { how: leaving, ms: duration }),
  deed(1, 'go back', { how: leaving }),
  deed(2, 'leave and go back', { how: leaving, ms: duration }),
  deed(2, 'freeze', { ms: duration }),
  deed(1, 'add tab'),
  deed(3, 'duplicate tab'),
  // The original cannot answer the gateway's probe, so for a while two pages think that they are the tab.
  deed(4, 'duplicate unheard tab', { ms: fc.constantFrom(2500, 4000, 11_000) }),
  deed(1, 'close tab'),
  deed(2, 'restart', { ms: duration }),
  deed(3, 'kill', { machineToo: fc.boolean(), ms: duration }),
  deed(1, 'kill while writing', { writes: fc.nat(12), ms: duration }),
  deed(1, 'fill disk', { ms: duration }),
  deed(1, 'wait', { ms: fc.oneof(duration, fc.constant(16 * 60_000)) }),
);

const step = fc.record({
  /** Milliseconds after the step before, or the moment to wait for. */
  when: fc.oneof(shortly, { weight: 2, arbitrary: fc.constantFrom(...MOMENTS) }),
  /** Which tab, unless the moment has one of its own. */
  tab: fc.nat(3),
  action,
});

export const scenarios = fc.record({
  dice: fc.noShrink(fc.nat()),
  /** Whether the clients have a host, as the widget's has. */
  hosted: fc.boolean(),
  slowestMs: fc.constantFrom(3, 40, 400),
  steps: fc.array(step, { minLength: 1, maxLength: 10, size: 'max' }),
});

export type Scenario = typeof scenarios extends fc.Arbitrary<infer Value> ? Value : never;
export type Step = Scenario['steps'][number];
