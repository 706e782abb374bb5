import { isRecord, type Json, type JsonObject } from '../../../protocol/json.js';
import { capitalized, readable } from './words.js';

const MAX_ROWS = 25;
const MAX_COLUMNS = 7;
const MAX_CELL = 120;
const MAX_TEXT = 4000;
const MAX_NESTING = 3;

/** Markup, and whatever would make a link of its own accord. */
const SPECIAL = /[\\`*_[\]<>|~&@]|:(?=\/\/)|(?<=www)\./gi;
const BLOCK_MARK = /^[#+=-]|(?<=^\d+)[.)](?= |$)/;

/** Page text as Markdown that shows just that text, on one line. */
export function escaped(text: string, limit = MAX_TEXT): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const cut =
    line.length > limit ? `${line.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}…` : line;
  return cut.replace(SPECIAL, '\\$&').replace(BLOCK_MARK, '\\$&');
}

export function paragraphs(text: string): string {
  const lines = text.slice(0, MAX_TEXT).split('\n');
  const shown = lines.map((line) => escaped(line)).filter(Boolean);
  return [...shown, ...(text.length > MAX_TEXT ? ['…'] : [])].join('\n\n');
}

/** A list of records as a table, a record as a list. */
export function present(value: Json, depth = 0): string {
  if (Array.isArray(value)) return presentList(value);
  if (!isRecord(value)) return typeof value === 'string' ? paragraphs(value) : inline(value);

  const entries = Object.entries(value).filter(([, child]) => child !== null && child !== '');
  const isBlock = ([, child]: [string, Json]) =>
    depth < MAX_NESTING && (Array.isArray(child) ? child.some(isRecord) : isRecord(child));
  const [only] = entries;
  if (only && entries.length === 1 && (typeof only[1] === 'object' || only[0] === 'message')) {
    if (depth < MAX_NESTING) return present(only[1], depth + 1);
  }

  const facts = entries
    .filter((entry) => !isBlock(entry))
    .map(([key, child]) => `- **${heading(key)}:** ${inline(child, MAX_TEXT)}`);
  const blocks = entries
    .filter(isBlock)
    .map(([key, child]) => `**${heading(key)}**\n\n${present(child, depth + 1)}`);
  return [capped(facts).join('\n'), ...capped(blocks)].filter(Boolean).join('\n\n');
}

function presentList(items: Json[]): string {
  if (items.length === 0) return 'There are none.';
  const shown = items.slice(0, MAX_ROWS);
  const more = items.length > MAX_ROWS ? `\n\n…and ${items.length - MAX_ROWS} more.` : '';
  const rows = shown.filter((item): item is JsonObject => isRecord(item));
  const columns = [...new Set(rows.flatMap(Object.keys))];
  if (rows.length < shown.length || columns.length === 0) {
    return shown.map((item) => `- ${inline(item, MAX_TEXT)}`).join('\n') + more;
  }

  const kept = columns.slice(0, MAX_COLUMNS);
  const cellOf = (row: JsonObject, key: string) => (Object.hasOwn(row, key) ? row[key] : null);
  const isNumeric = (key: string) =>
    rows.every((row) => typeof (cellOf(row, key) ?? 0) === 'number');
  const table = [
    kept.map(heading),
    kept.map((key) => (isNumeric(key) ? '--:' : '---')),
    ...rows.map((row) => kept.map((key) => inline(cellOf(row, key) ?? null))),
  ].map((cells) => `| ${cells.join(' | ')} |`);
  const hidden = capped(columns.slice(MAX_COLUMNS).map(heading)).join(', ');
  return table.join('\n') + more + (hidden && `\n\nNot shown: ${hidden}.`);
}

function capped(lines: string[]): string[] {
  return lines.length > 2 * MAX_ROWS ? [...lines.slice(0, 2 * MAX_ROWS), '…'] : lines;
}

function heading(key: string): string {
  const words = readable(key).replace(/\b(id|url|sku)\b/g, (short) => short.toUpperCase());
  return escaped(capitalized(words), MAX_CELL) || '?';
}

function inline(value: Json, limit = MAX_CELL): string {
  return escaped(plain(value, 0), limit);
}

function plain(value: Json, depth: number): string {
  if (value === null) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value !== 'object') return String(value);
  if (depth === MAX_NESTING) return '…';
  const parts = Array.isArray(value)
    ? value.map((item) => plain(item, depth + 1))
    : Object.entries(value).map(([key, child]) => `${readable(key)}: ${plain(child, depth + 1)}`);
  return parts.join(', ') || 'None';
}
