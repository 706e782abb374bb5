/** No tokenizer suits every model. Prose runs at about four bytes a token; JSON and CJK at about three. */
export const BYTES_PER_TOKEN = 3;

const NOTICE_BYTES = 100;

export function bytesOf(text: string): number {
  return Buffer.byteLength(text);
}

/** Keeps the start of a text that is over `limit` bytes, and says that the rest is missing. */
export function shorten(text: string, limit: number): string {
  if (bytesOf(text) <= limit) return text;
  const room = new Uint8Array(Math.max(0, limit - NOTICE_BYTES));
  const { read } = new TextEncoder().encodeInto(text, room);
  return `${text.slice(0, read)}\n[Shortened to fit: ${text.length - read} more characters are not shown.]`;
}
