/** A last line of nothing but markers could still become a list, a rule, a fence or an underline. */
const UNDECIDED_LINE =
  /^(?:[\s>*+=_#`~|:.)\d-]*|[\s>]*(?:[*+-]|\d+[.)]) +\[[ xX]?\]? ?|\[[^\]]+\]:.*)$/;
const ROW = /^[\s>]*\|/;
const FENCE = /^ *(?:```|~~~)/gm;
const HALF_FENCE = /\n *[`~]*$/;
const MAX_HELD_LINE = 500;

/** Leaves out last lines whose meaning depends on what comes next. */
export function withoutUndecidedLines(source: string): string {
  const insideCode = (source.match(FENCE)?.length ?? 0) % 2 === 1;
  if (insideCode) return source.replace(HALF_FENCE, '\n');

  const lines = source.split('\n');
  const last = lines.at(-1) ?? '';
  if (last.length > MAX_HELD_LINE) return source;
  if (lines.length > 1 && UNDECIDED_LINE.test(last)) lines[lines.length - 1] = '';

  // A header row is a paragraph full of pipes until the row of dashes below it is complete.
  const index = lines.length - (lines.at(-1) ? 1 : 2);
  const isHeader = ROW.test(lines[index] ?? '') && !lines[index - 1]?.includes('|');
  if (isHeader) lines.splice(index, 2, '');
  return lines.join('\n');
}

/** Half a character or entity, or underscores that may turn out to be inside a name. */
const UNDECIDED_END = /(?:[\ud800-\udbff]|&#?\w{1,8}|_{1,3})$/;
const ESCAPE_OR_CODE = /\\.|(`+)(?!`)(?:.*?[^`]\1(?!`)|(.*))/gs;
const OPEN_ADDRESS = /\]\((?:\([^\s()]*\)|[^\s)])*(?: +"[^"]*"?)?$/;

/** Closes the code span, link or emphasis that is being typed, so that its markers never show. */
export function closeOpenSpans(source: string): string {
  let text = source.replace(UNDECIDED_END, '').trimEnd();
  let codeCloser = '';
  const masked = text.replace(ESCAPE_OR_CODE, (span, ticks: string, unclosed?: string) => {
    if (unclosed === '') {
      text = text.slice(0, -ticks.length);
      return '';
    }
    if (unclosed) codeCloser = ticks.slice(/`*$/.exec(unclosed)?.[0].length);
    return '.'.repeat(span.length);
  });

  const address = masked.includes('[') ? masked.search(OPEN_ADDRESS) : -1;
  let end = text.length;
  let closers = '';
  for (const { 0: run, index } of masked.matchAll(/\*+|~+|\\$/g)) {
    if (address >= 0 && index > address) break;
    const before = masked[index - 1] ?? ' ';
    const after = masked[index + run.length];
    const followsText = /\S/.test(before);
    if (followsText && closers.startsWith(run)) closers = closers.slice(run.length);
    else if (!after) end = index;
    else if (/\S/.test(after) && !/\w/.test(before) && run !== '~') {
      closers = closers === '*' ? run : run + closers;
    }
  }
  // One asterisk is as likely a footnote or a wildcard, unless it completes a half-typed pair.
  if (closers === '*' && !(masked.endsWith('*') && masked.includes('**'))) closers = '';

  const body =
    address < 0 ? text.slice(0, end).trimEnd() + codeCloser : `${text.slice(0, address)}]()`;
  return body + closers;
}
