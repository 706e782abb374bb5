// How attachments are measured for the window, and worded for the model.
import type { LanguageModelV3FilePart, LanguageModelV3TextPart } from '@ai-sdk/provider';
import type { AttachmentKind } from '../../../protocol/attachments.js';
import type { PastAttachment, PastTurn } from '../step.js';
import { BYTES_PER_TOKEN } from './size.js';

export type UserPart = LanguageModelV3TextPart | LanguageModelV3FilePart;

/** What one request may carry. */
export interface FilePolicy {
  kinds: readonly AttachmentKind[];
  /** Of images and PDFs together. */
  bytes: number;
  /** Whether the images and PDFs of earlier turns go too. */
  earlier: boolean;
}

export interface FittedFile extends PastAttachment {
  /** How many of its bytes the model gets. */
  sent: number;
  /** Why it gets none. */
  omitted?: string;
}

export interface FittedTurn extends PastTurn {
  attachments?: FittedFile[];
}

/** The tag around a file, and a note on what is missing from it. */
const FRAME_BYTES = 200;
/** Providers scale an image down to about this. */
const IMAGE_TOKENS = 1600;
/** A PDF is charged by the page, which only a parser could count. This guess errs high for scans. */
const PDF_BYTES_PER_TOKEN = 50;

const NO_ROOM = 'there is no room for it in this request';

const isBinary = ({ kind }: PastAttachment) => kind !== 'text';

export const sendsBinary = ({ attachments = [] }: FittedTurn) =>
  attachments.some((file) => isBinary(file) && !file.omitted);

const omit = (file: PastAttachment, omitted: string): FittedFile => ({
  ...file,
  sent: 0,
  omitted,
});

/** Keeps the images and PDFs that the request's bytes and the window's room allow. */
export function chooseFiles(
  whole: PastTurn,
  policy: FilePolicy,
  maxBytes: number,
  room: number,
  heaviest: number,
) {
  let bytes = 0;
  let weight = 0;
  const attachments = whole.attachments?.map((attachment): FittedFile => {
    const file = admit(attachment, policy);
    if (file.omitted || !isBinary(file)) return file;
    const own = Math.min(weightOf(file), heaviest);
    if (bytes + file.size > maxBytes || weight + own > room) return omit(file, NO_ROOM);
    bytes += file.size;
    weight += own;
    return file;
  });
  const turn: FittedTurn = { ...whole, attachments };
  return { turn, bytes, weight };
}

/** The file whole, or left out because of what it is. */
function admit(file: PastAttachment, { kinds }: FilePolicy): FittedFile {
  if (file.refused) return omit(file, "the model's provider could not read it");
  if (!kinds.includes(file.kind)) return omit(file, 'this model cannot read files of its kind');
  return { ...file, sent: file.size };
}

/** What an image or a PDF takes of the window, in the window's own bytes. */
function weightOf({ kind, size }: PastAttachment): number {
  const tokens = IMAGE_TOKENS + (kind === 'pdf' ? size / PDF_BYTES_PER_TOKEN : 0);
  return Math.ceil(tokens) * BYTES_PER_TOKEN;
}

/** The text that these files add to a message, with each text file cut to `limit`. */
export function filesBytes(files: FittedFile[] = [], limit: number): number {
  return files.reduce((total, file) => {
    const text = isBinary(file) ? 0 : Math.min(file.sent, limit);
    return total + FRAME_BYTES + Buffer.byteLength(file.name) + text;
  }, 0);
}

export function shortenFiles(files: FittedFile[] | undefined, limit: number) {
  return files?.map((file) =>
    isBinary(file) ? file : { ...file, sent: Math.min(file.sent, limit) },
  );
}

/** A message with its files. All of its text is one part, since text-only servers take no list. */
export async function userParts({ userText, attachments = [] }: FittedTurn): Promise<UserPart[]> {
  const parts: UserPart[] = [];
  const texts: string[] = [];
  for (const file of attachments) {
    const data = file.omitted ? undefined : await file.read(file.sent);
    const { name, mediaType } = file;
    if (data && isBinary(file)) parts.push({ type: 'file', filename: name, mediaType, data });
    const quotedName = JSON.stringify(name).replaceAll('<', '\\u003c');
    texts.push(`<attached_file name=${quotedName}>\n${describe(file, data)}\n</attached_file>`);
  }
  return [...parts, { type: 'text', text: [...texts, userText].filter(Boolean).join('\n\n') }];
}

function describe(file: FittedFile, data: Uint8Array | undefined): string {
  if (!data) {
    const reason = file.omitted ?? 'it has been erased';
    return `[Not shown, because ${reason}. Tell the user if it matters.]`;
  }
  if (isBinary(file)) return '[Included in this message.]';
  // Streaming holds back a character that the cut has split.
  const text = new TextDecoder().decode(data, { stream: true });
  const contained = text.replace(/<(?=\/?attached_file)/gi, '‹');
  const missing = file.size - file.sent;
  return missing > 0
    ? `${contained}\n[Shortened to fit: ${missing} more bytes are not shown.]`
    : contained;
}
