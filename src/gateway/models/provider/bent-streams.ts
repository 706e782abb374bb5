import { isRecord } from '../../../protocol/json.js';
import { CallPieces } from './call-pieces.js';

const DATA = 'data:';
const DONE = '[DONE]';
const FINISHED = /"finish_reason":\s*"[^"]/;
const STOP = `${DATA} {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}\n\n`;

/** `fetch` for chat completions. It mends the bends that the SDK's parser would refuse. */
export const mendingFetch: typeof fetch = async (url, init) => {
  const response = await fetch(url, init);
  if (!response.ok || !response.body) return response;

  const mended = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(mendingStream())
    .pipeThrough(new TextEncoderStream());
  return new Response(mended, response);
};

function mendingStream(): TransformStream<string, string> {
  const pieces = new CallPieces();
  let pending = '';
  let isWholeReply: boolean | undefined;
  let finished = false;

  const mendLine = (line: string) => {
    if (!line.startsWith(DATA)) return line;
    const data = line.slice(DATA.length).trim();
    // Some servers never give a finish reason. Their closing mark still shows that nothing was cut.
    if (data === DONE) return finished ? line : STOP + line;
    finished ||= FINISHED.test(data);
    const isPlainText = data.includes('"choices"') && !data.includes('"tool_calls"');
    return isPlainText ? line : `${DATA} ${mendChunk(data, pieces)}`;
  };

  return new TransformStream({
    transform(text, controller) {
      // A server that cannot stream answers with one JSON object.
      if (text.trim()) isWholeReply ??= text.trimStart().startsWith('{');
      pending += text;
      if (isWholeReply || !text.includes('\n')) return;
      const lines = pending.split('\n');
      pending = lines.pop() ?? '';
      controller.enqueue(`${lines.map(mendLine).join('\n')}\n`);
    },
    flush(controller) {
      const isClosingMark = pending.trim().endsWith(DONE);
      if (isWholeReply) controller.enqueue(`${DATA} ${mendChunk(pending, pieces)}\n\n`);
      if (isWholeReply && !FINISHED.test(pending)) controller.enqueue(STOP);
      // Any other unfinished line was cut, and the parser drops it.
      if (!isWholeReply) controller.enqueue(isClosingMark ? `${mendLine(pending)}\n\n` : pending);
    },
  });
}

function mendChunk(data: string, pieces: CallPieces): string {
  let chunk: unknown;
  try {
    chunk = JSON.parse(data);
  } catch {
    // The SDK reports what is not JSON.
    return data;
  }
  if (!isRecord(chunk)) return data;
  if (!chunk.error) chunk.choices ??= [];

  for (const choice of recordsIn(chunk.choices)) {
    choice.delta ??= choice.message;
    if (!isRecord(choice.delta) || !choice.delta.tool_calls) continue;
    choice.delta.tool_calls = recordsIn(choice.delta.tool_calls).flatMap((piece) =>
      pieces.mend(piece),
    );
  }
  return JSON.stringify(chunk);
}

function recordsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}
