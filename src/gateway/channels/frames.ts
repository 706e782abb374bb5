import { Ajv } from 'ajv';

/** A message of Phoenix's V2 JSON serializer. */
export interface Frame {
  joinRef: string | null;
  ref: string | null;
  topic: string;
  event: string;
  payload: unknown;
}

type WireFrame = [string | null, string | null, string, string, unknown];

const name = { type: 'string', maxLength: 255 };
const ref = { ...name, nullable: true };
const isWireFrame = new Ajv().compile<WireFrame>({
  type: 'array',
  items: [ref, ref, name, name, true],
  minItems: 5,
  additionalItems: false,
});

export function decodeFrame(text: string): Frame | undefined {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!isWireFrame(parsed)) return undefined;
  const [joinRef, ref, topic, event, payload] = parsed;
  return { joinRef, ref, topic, event, payload };
}

export function encodeFrame({ joinRef, ref, topic, event, payload }: Frame): string {
  return JSON.stringify([joinRef, ref, topic, event, payload]);
}
