import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import ts from 'typescript';
import { AutopilotClient } from '../../../src/client/index.js';

function idleClient() {
  const client = new AutopilotClient({ server: 'https://assist.example.com', widgetKey: 'wk_1' });
  const register = (name: string) =>
    client.registerFunction({ name, description: 'Does it.', handler: () => 1 });
  return { client, register };
}

describe('listeners', () => {
  it('hear events until they unsubscribe, by either way, or once', () => {
    const { client, register } = idleClient();
    const heard = [];
    const listener = (label: string) => (event) => heard.push(`${label} ${event.name}`);
    const [removed, removedOnce] = [listener('off'), listener('once, off')];
    const unsubscribe = client.on('functionRegistered', listener('on'));
    client.on('functionRegistered', removed);
    client.once('functionRegistered', listener('once'));
    client.once('functionRegistered', listener('once, unsubscribed'))();
    client.once('functionRegistered', removedOnce);
    client.off('functionRegistered', removedOnce);

    register('a');
    client.off('functionRegistered', removed);
    register('b');
    unsubscribe();
    register('c');
    assert.deepEqual(heard, ['on a', 'off a', 'once a', 'on b']);
  });

  it('that throw or reject are logged, and disturb neither the others nor the caller', async (t) => {
    const logged = t.mock.method(console, 'error', () => undefined);
    const { client, register } = idleClient();
    const last = t.mock.fn();
    client.on('functionRegistered', () => assert.fail('thrown'));
    client.on('functionRegistered', () => Promise.reject(new Error('rejected')));
    client.on('functionRegistered', last);
    register('a');
    await Promise.resolve();
    assert.equal(last.mock.callCount(), 1);
    const messages = logged.mock.calls.map((call) => call.arguments[1].message);
    assert.deepEqual(messages, ['thrown', 'rejected']);
  });

  it('all hear a cause before the effect that one of them gave it', () => {
    const { client, register } = idleClient();
    const heard = [];
    client.on('functionRegistered', ({ name }) => client.unregisterFunction(name));
    client.on('functionRegistered', () => heard.push('registered'));
    client.on('functionUnregistered', () => heard.push('unregistered'));
    register('a');
    assert.deepEqual(heard, ['registered', 'unregistered']);
  });

  it("have their payloads' types inferred", () => {
    const program = ts.createProgram([join(import.meta.dirname, 'typed-use.ts')], {
      strict: true,
      skipLibCheck: true,
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2023,
      useDefineForClassFields: false,
      types: [],
    });
    const errors = ts.getPreEmitDiagnostics(
      program,
      program.getSourceFile(program.getRootFileNames()[0]),
    );
    assert.equal(ts.formatDiagnostics(errors, ts.createCompilerHost({})), '');
  });
});
