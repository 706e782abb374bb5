/** Stands for any page on this machine, on any port. */
export const LOOPBACK = 'loopback';

export const LOOPBACK_HOST = /^(localhost|.+\.localhost|(.+\.)?lvh\.me|127(\.\d+){3}|\[::1\])$/;

/** A pattern is an origin, one with a wildcard such as `https://*.example.com`, `loopback` or `*`. */
export function matchesOrigin(pattern: string, origin: string): boolean {
  if (pattern === '*' || pattern === origin) return true;
  if (pattern === LOOPBACK) return LOOPBACK_HOST.test(origin.replace(/^[\w-]+:\/\/|:\d+$/g, ''));
  const [scheme = '', domain] = pattern.split('*');
  return domain !== undefined && origin.startsWith(scheme) && origin.endsWith(domain);
}
