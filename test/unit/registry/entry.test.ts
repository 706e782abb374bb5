import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import ts from 'typescript';
import { build } from 'vite';

describe("the package's root entry", () => {
  it('loads no dependency, and adds under 2 KB gzipped to a page', async (t) => {
    const entry = join(import.meta.dirname, '../../../src/registry/index.ts');
    const [{ output }] = (await build({
      configFile: false,
      logLevel: 'silent',
      build: {
        lib: { entry, formats: ['es'] },
        write: false,
        rolldownOptions: { output: { minify: true, comments: false } },
      },
    })) as any;
    const [{ code, moduleIds }] = output;
    const bytes = gzipSync(code).length;
    t.diagnostic(`${bytes} bytes`);

    assert.doesNotMatch(moduleIds.join('\n'), /node_modules/);
    assert.ok(bytes < 2000, `It is ${bytes} bytes.`);
  });

  it("infers a handler's arguments from a Standard Schema", () => {
    const program = ts.createProgram([join(import.meta.dirname, 'typed-use.ts')], {
      strict: true,
      skipLibCheck: true,
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2022,
      types: [],
    });
    const errors = ts.getPreEmitDiagnostics(program);
    assert.equal(ts.formatDiagnostics(errors, ts.createCompilerHost({})), '');
  });
});
