import { fileTypeFromBuffer } from 'file-type';
import type { AttachmentKind } from '../../protocol/attachments.js';
import { fileRefusal } from './file-refusals.js';

export interface FileContent {
  kind: AttachmentKind;
  mediaType: string;
  bytes: Uint8Array;
}

const IMAGE_TYPES: Partial<Record<string, string>> = {
  png: 'image/png',
  apng: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
};

/** Sites that generate PDFs often print a byte order mark or blank lines first. Readers skip them. */
const PDF_START = /^((?:\xef\xbb\xbf|\s)*)%PDF-/;
const UTF_16_MARKS: Partial<Record<string, string>> = { fffe: 'utf-16le', feff: 'utf-16be' };
const MAX_NAME_CHARACTERS = 120;

/** Decides what a file is from its bytes alone. Text comes out as UTF-8 with plain line ends. */
export async function readContent(bytes: Buffer): Promise<FileContent> {
  const lead = PDF_START.exec(bytes.toString('latin1', 0, 1024))?.[1];
  if (lead !== undefined) {
    return { kind: 'pdf', mediaType: 'application/pdf', bytes: bytes.subarray(lead.length) };
  }

  // Before the other signatures, some of which are words: "GIF ideas", "BMW,2019".
  const text = decode(bytes);
  if (text === '') throw fileRefusal('file_empty');
  if (text !== undefined) {
    const tidy = Buffer.from(text.replace(/\r\n?/g, '\n'));
    return { kind: 'text', mediaType: 'text/plain', bytes: tidy };
  }

  const detected = await fileTypeFromBuffer(bytes);
  const mediaType = IMAGE_TYPES[detected?.ext ?? ''];
  if (mediaType && bytes.includes(0)) return { kind: 'image', mediaType, bytes };
  // Text in a code page such as Windows-1252 has no zero bytes, and every binary format has.
  throw fileRefusal(bytes.includes(0) ? 'file_type' : 'file_encoding');
}

function decode(bytes: Buffer): string | undefined {
  const encoding = UTF_16_MARKS[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** A name that is safe to show: no folders, and nothing that could disguise its ending. */
export function readName(header = ''): string {
  const decoded = new URLSearchParams(`name=${header.replace(/[+&]/g, encodeURIComponent)}`);
  const name = (decoded.get('name') ?? '')
    .replace(/^.*[/\\]/s, '')
    .replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '')
    .normalize()
    .trim();
  const characters = Array.from(name || 'file');
  if (characters.length <= MAX_NAME_CHARACTERS) return characters.join('');
  const ending = characters.slice(-20);
  return [...characters.slice(0, MAX_NAME_CHARACTERS - ending.length - 1), '…', ...ending].join('');
}
