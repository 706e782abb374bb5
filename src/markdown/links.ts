import type { Tokens } from 'marked';
import { decodeEntities } from './entities.js';
import { element, textOf, type View } from './view.js';

export type AllowImage = (url: URL) => boolean;

/** The browser's own parser decides, so that no spelling of a scheme gets past the check. */
function resolveSafely(address: string): URL | undefined {
  try {
    const url = new URL(address, document.baseURI);
    return /^(https?|mailto|tel):$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Draws a link or an image, or only its label where the address is not to be followed. */
export function linkViews(
  token: Tokens.Link | Tokens.Image,
  label: View[],
  allowImage: AllowImage | undefined,
  insideLink: boolean,
): View[] {
  const href = 'autolink' in token ? token.href : decodeEntities(token.href);
  const title = token.title ? decodeEntities(token.title) : undefined;
  const url = resolveSafely(href);
  if (!url) return label;
  const isWeb = url.protocol.startsWith('http');

  if (token.type === 'image') {
    const alt = label.map(textOf).join('');
    if (href && isWeb && allowImage?.(url)) {
      return [element('img', [], { referrerpolicy: 'no-referrer', alt, title, src: url.href })];
    }
    label = [alt || href];
  }
  if (insideLink) return label;

  const leavesSite = isWeb && url.origin !== location.origin;
  return [
    element('a', label, {
      href: href || undefined,
      title,
      target: leavesSite ? '_blank' : undefined,
      rel: leavesSite ? 'noopener noreferrer' : undefined,
    }),
  ];
}
