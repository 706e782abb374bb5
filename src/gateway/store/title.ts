import type { EntryOf } from '../../protocol/record.js';

const MAX_GRAPHEMES = 80;
/** One grapheme can be any number of combining marks long. */
const MAX_CODE_POINTS = 400;
const segmenter = new Intl.Segmenter();

/** A conversation's title, from its first message. */
export function titleOf(message: NonNullable<EntryOf<'turn_queued'>['message']>): string {
  const text = message.content.replace(/\s+/g, ' ').trim() || message.attachments?.[0]?.name;
  const start = Array.from(text ?? '').slice(0, MAX_CODE_POINTS);
  const graphemes = Array.from(segmenter.segment(start.join('')), ({ segment }) => segment);
  if (graphemes.length <= MAX_GRAPHEMES) return graphemes.join('');
  const kept = graphemes.slice(0, MAX_GRAPHEMES - 1).join('');
  return `${kept.trimEnd()}…`;
}
