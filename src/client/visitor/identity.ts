import type { IdentityToken } from '../types.js';

/** `user` is `null` for an anonymous visitor. */
export interface Identity {
  token?: string;
  user: string | null;
}

export const ANONYMOUS: Identity = { user: null };

/** A template renders "signed out" as an empty string, and people paste the header's prefix. */
export function identityOf(given: Exclude<IdentityToken, () => unknown> | undefined): Identity {
  const token = typeof given === 'string' ? given.trim().replace(/^Bearer\s+/i, '') : '';
  return token ? { token, user: subjectOf(token) } : ANONYMOUS;
}

/** Only for telling users apart in storage. It is the gateway that checks the token. */
function subjectOf(token: string): string {
  try {
    const payload = token.split('.')[1] ?? '';
    const claims = atob(payload.replaceAll('-', '+').replaceAll('_', '/'));
    const { sub } = JSON.parse(claims) as { sub?: unknown };
    return typeof sub === 'string' ? sub : '';
  } catch {
    return '';
  }
}

/** The part of a storage key that says whose it is. */
export function scopeOf(user: string | null): string {
  return user === null ? 'anonymous' : `user:${user}`;
}
