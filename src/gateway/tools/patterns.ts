import { RE2JS } from 're2js';

/** RE2 unrolls `a{1000}`, so a few kilobytes of those would take it seconds to compile. */
const COUNTED_REPEAT = /\{\d/;
/** RE2 and JavaScript disagree on whether `\s` and `.` match these. */
const RARE_SPACE = /[^\S \t\n]/;

/**
 * A schema's `pattern`, matched in linear time where that gives JavaScript's answer. The rest,
 * such as the look-around in zod's e-mail pattern, is left to the check's time limit.
 */
export function compilePattern(pattern: string) {
  const native = compileNative(pattern);
  const linear = COUNTED_REPEAT.test(pattern) ? undefined : compileLinear(pattern);
  return {
    test: (text: string) =>
      linear && !RARE_SPACE.test(text) ? linear.matcher(text).find() : native.test(text),
    // ajv tells patterns apart by their string form.
    toString: () => pattern,
  };
}

function compileNative(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch {
    // People write `[\w-.]` and `\-`, which only the older syntax allows.
    return new RegExp(pattern);
  }
}

function compileLinear(pattern: string): RE2JS | undefined {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch {
    return undefined;
  }
}
