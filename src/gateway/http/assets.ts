import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { etag } from 'hono/etag';

function cached(policy: string): MiddlewareHandler {
  return async (c, next) => {
    await next();
    if (c.res.status >= 400) return;
    c.header('Cache-Control', policy);
    c.header('Vary', 'Accept-Encoding');
    c.header('Access-Control-Allow-Origin', '*');
    c.header('Cross-Origin-Resource-Policy', 'cross-origin');
    c.header('X-Content-Type-Options', 'nosniff');
  };
}

/** `widget.js` names the current chunks, so it is checked at each use. A chunk never changes. */
export function assetRoutes(root: string): Hono {
  // Made on first use, since it complains at once of a folder that is not built yet.
  let files: MiddlewareHandler | undefined;
  const serve: MiddlewareHandler = (c, next) => {
    files ??= serveStatic({ root, precompressed: true });
    return files(c, next);
  };
  const routes = new Hono();
  routes.get('/widget.js', cached('no-cache'), etag(), serve);
  routes.get('/assets/*', cached('public, max-age=31536000, immutable'), serve);
  return routes;
}
