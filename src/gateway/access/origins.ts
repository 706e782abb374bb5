/** Stands for any page on this machine, on any port. */
export const LOOPBACK = 'loopback';

const LOOPBACK_HOST = /^(localhost|.+\.localhost|(.+\.)?lvh\.me|127(\.\d+){3}|\[::1\])$/;
/** Holds the place of `*` while the rest is parsed as a URL. */
const WILDCARD_LABEL = 'wildcard-label.';

/** Takes an origin as people type it: with capitals, a path, or no scheme. */
export function normalizeOrigin(typed: string): string {
  const text = typed.trim().toLowerCase();
  if (text === '*' || text === LOOPBACK) return text;

  const [, scheme, wildcard, rest = ''] = /^(?:([a-z-]+):\/\/)?(\*\.)?(.*)$/.exec(text) ?? [];
  const address = wildcard ? WILDCARD_LABEL + rest : rest;
  const host = URL.parse(`http://${address}`)?.hostname;
  const usualScheme = host && LOOPBACK_HOST.test(host) ? 'http' : 'https';
  const url = URL.parse(`${scheme ?? usualScheme}://${address}`);
  if (!url || !rest || !/^https?:$/.test(url.protocol) || /[*,]/.test(url.hostname)) {
    throw new Error(
      `"${typed}" is not an origin. Give --origin as https://example.com, http://localhost:3000 or *.example.com.`,
    );
  }
  return wildcard ? url.origin.replace(WILDCARD_LABEL, '*.') : url.origin;
}

/** A request with no origin comes from outside a browser, where the header would prove nothing. */
export function allowsOrigin(allowed: string[], origin: string | undefined): boolean {
  return origin === undefined || allowed.some((pattern) => matches(pattern, origin));
}

function matches(pattern: string, origin: string): boolean {
  if (pattern === '*' || pattern === origin) return true;
  if (pattern === LOOPBACK) return LOOPBACK_HOST.test(URL.parse(origin)?.hostname ?? '');
  const [scheme = '', domain] = pattern.split('*');
  return domain !== undefined && origin.startsWith(scheme) && origin.endsWith(domain);
}
