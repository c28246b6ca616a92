import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { etag } from 'hono/etag';
import type { Config } from '#server/base/config/schema.ts';
import { prefixOf } from './origins.ts';
import { notFound, GatewayError } from '#server/base/gateway-error.ts';

/** Bundled, this file lies in dist/, beside the app. Run from source, it serves the last build. */
export const APP_DIRECTORY = join(
  import.meta.dirname,
  import.meta.url.endsWith('.ts') ? '../../dist/app' : 'app',
);

/** These addresses get a page that asks for the editor's files at once. */
const OPENS_EDITOR = /\/edit$|\/new\/./;

const REVALIDATED_HEADERS = ['access-control-allow-origin', 'cache-control', 'etag', 'vary'];

/** Sets a page's content security policy, and gives the nonce that its styles need. */
export function securePage(http: Context, frameAncestors: string[] = []): string {
  const nonce = randomBytes(16).toString('base64');
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'self'",
    "form-action 'self'",
    `frame-ancestors ${frameAncestors.join(' ') || "'none'"}`,
  ];
  http.header('Content-Security-Policy', policy.join('; '));
  return nonce;
}

function files(root: string, cacheControl: string): MiddlewareHandler {
  const serve = existsSync(root) ? serveStatic({ root, precompressed: true }) : undefined;
  return async (http) => {
    const file = await serve?.(http, async () => {});
    if (!file) throw notFound('There is no such file. If the gateway was upgraded, reload the page.');
    file.headers.set('Cache-Control', cacheControl);
    // These files are public. A portal that is not in embed.origins loads them too, so its panel can say so.
    file.headers.set('Access-Control-Allow-Origin', '*');
    return file;
  };
}

/** The browser app: its files, and its one page at every other address. None of it holds any data. */
export function pages(config: Config, root: string): Hono {
  async function page(http: Context, frameAncestors: string[]): Promise<Response> {
    const file = OPENS_EDITOR.test(http.req.path) ? 'editor.html' : 'index.html';
    const template = await readFile(join(root, file), 'utf8').catch(() => {
      throw new GatewayError('app-not-built', 'The browser app is not built. Run "npm run build".');
    });
    // The configuration admits no character in these that HTML would need escaped.
    const filled = template
      .replaceAll('{{base}}', `${prefixOf(config)}/`)
      .replaceAll('{{embedOrigins}}', config.embed.origins.join(' '))
      .replaceAll('{{nonce}}', securePage(http, frameAncestors));
    return http.html(filled);
  }

  return new Hono()
    .get('/assets/*', files(root, 'public, max-age=31536000, immutable'))
    .get('/embed.js', etag({ retainedHeaders: REVALIDATED_HEADERS }), files(root, 'no-cache'))
    .get('/embed', (http) => page(http, config.embed.origins))
    .get('*', (http) => page(http, []));
}
