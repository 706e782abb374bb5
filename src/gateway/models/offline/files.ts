import type { PastAttachment } from '../step.js';

const SHOWN_BYTES = 400;
const SHOWN_LINES = 5;

const LIMITS =
  'No language model is connected, so I can show how a text file begins, but cannot summarise it or answer questions about it.';

/** Shows that the files arrived, and says what cannot be done with them. */
export async function acknowledgeFiles(files: PastAttachment[]): Promise<string> {
  return [LIMITS, ...(await Promise.all(files.map(beginningOf)))].join('\n\n');
}

async function beginningOf(file: PastAttachment): Promise<string> {
  const bytes = file.kind === 'text' ? await file.read(SHOWN_BYTES) : undefined;
  const lines = new TextDecoder().decode(bytes, { stream: true }).trim().split('\n');
  const block = [`${file.name} (${file.size} bytes)`, ...lines.slice(0, SHOWN_LINES)].join('\n');
  // Longer than any run of backticks inside, so that nothing in the file can close it.
  const longest = Math.max(2, ...(block.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${block}\n${fence}`;
}
