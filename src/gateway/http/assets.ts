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
export function assetRoutes(root: string, keptBuilds: readonly string[] = []): Hono {
  const routes = new Hono();
  routes.get(
    '/widget.js',
    cached('no-cache'),
    etag(),
    serveFirstOf(() => [root]),
  );
  const chunks = serveFirstOf(() => [root, ...keptBuilds]);
  routes.get('/assets/*', cached('public, max-age=31536000, immutable'), chunks);
  return routes;
}

function serveFirstOf(roots: () => string[]): MiddlewareHandler {
  // Each is made on first use, since it complains at once of a folder that is not built yet.
  const servers = new Map<string, MiddlewareHandler>();
  return async (c, next) => {
    for (const root of roots()) {
      const serve = servers.get(root) ?? serveStatic({ root, precompressed: true });
      servers.set(root, serve);
      const found = await serve(c, () => Promise.resolve());
      if (found) return found;
    }
    return next();
  };
}
