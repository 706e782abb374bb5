import { createHmac, timingSafeEqual } from 'node:crypto';

/** Who a request is from. */
export interface Visitor {
  widgetKey: string;
  /** `visitor:<id>` or `user:<sub>`. */
  owner: string;
}

type Purpose = 'visitor' | 'socket';

const SIGNATURE_BYTES = 32;
/** A socket token is used at once: each connection attempt fetches its own. */
const SOCKET_TOKEN_LIFE_MS = 5 * 60_000;

/** Signed tokens, in hex: Phoenix's client breaks on one whose base64 form holds a slash. */
export class Tokens {
  constructor(private readonly secret: string) {}

  issue(purpose: Purpose, { widgetKey, owner }: Visitor): string {
    const expires = purpose === 'socket' ? Date.now() + SOCKET_TOKEN_LIFE_MS : undefined;
    const claims = Buffer.from(JSON.stringify({ widgetKey, owner, expires }));
    return Buffer.concat([this.#sign(purpose, claims), claims]).toString('hex');
  }

  read(purpose: Purpose, token: string | undefined): Visitor | undefined {
    const bytes = Buffer.from(token ?? '', 'hex');
    if (bytes.length <= SIGNATURE_BYTES) return undefined;
    const claims = bytes.subarray(SIGNATURE_BYTES);
    const signature = bytes.subarray(0, SIGNATURE_BYTES);
    if (!timingSafeEqual(signature, this.#sign(purpose, claims))) return undefined;

    const { expires, ...visitor } = JSON.parse(claims.toString()) as Visitor & { expires?: number };
    return expires !== undefined && expires < Date.now() ? undefined : visitor;
  }

  #sign(purpose: Purpose, claims: Buffer): Buffer {
    return createHmac('sha256', this.secret).update(`${purpose}:`).update(claims).digest();
  }
}
