import type { Context, MiddlewareHandler } from 'hono';
import type { Config } from '#server/base/config/schema.ts';
import { isLoopback } from '#providers/kit/hosts.ts';
import { GatewayError } from '#server/base/gateway-error.ts';

const REQUEST_HEADERS =
  'Authorization, Content-Type, Idempotency-Key, Fleetform-Embedded, Fleetform-View-As, X-Request-Id, Fleetform-Caller';

/** The path that the gateway is served under, without a trailing slash. */
export const prefixOf = ({ publicUrl }: Config): string => publicUrl?.pathname.replace(/\/$/, '') ?? '';

function isOwnOrigin(http: Context, { publicUrl }: Config, origin: string): boolean {
  if (origin === publicUrl?.origin) return true;
  const host = http.req.header('Host') ?? new URL(http.req.url).host;
  // Under its public name the gateway has one scheme: the same host over plain http is someone else.
  return host !== publicUrl?.host && (origin === `http://${host}` || origin === `https://${host}`);
}

/** The browser says that a page of another origin made this request. */
export function isForeign(http: Context, config: Config): boolean {
  const origin = http.req.header('Origin');
  if (origin !== undefined) return !isOwnOrigin(http, config, origin);
  return ['cross-site', 'same-site'].includes(http.req.header('Sec-Fetch-Site') ?? '');
}

/** Local mode trusts every request, so an unknown host name is refused, against DNS rebinding. */
export function checkHost(config: Config): MiddlewareHandler {
  return async (http, next) => {
    const { host, hostname } = new URL(http.req.url);
    if (config.auth.mode === 'local' && !isLoopback(hostname) && host !== config.publicUrl?.host) {
      const detail = `In local mode the gateway answers only as localhost or 127.0.0.1, not as "${host}".`;
      throw new GatewayError('host-not-allowed', detail);
    }
    await next();
  };
}

/** Refuses other origins, except those in `embed.origins`, which get CORS without cookies. */
export function checkOrigin(config: Config): MiddlewareHandler {
  return async (http, next) => {
    http.header('Vary', 'Origin', { append: true });
    const origin = http.req.header('Origin');
    if (origin === undefined || isOwnOrigin(http, config, origin)) return next();
    if (!config.embed.origins.includes(origin)) {
      const detail = `The origin ${origin} may not call this gateway. Add it to embed.origins, or set publicUrl if it is the gateway's own.`;
      throw new GatewayError('origin-not-allowed', detail);
    }
    http.header('Access-Control-Allow-Origin', origin);
    http.header('Access-Control-Expose-Headers', 'Content-Disposition, Location, Retry-After, X-Request-Id');
    if (http.req.method !== 'OPTIONS') return next();
    return http.body(null, 204, {
      'Access-Control-Allow-Methods': 'GET, POST, PUT, DELETE',
      'Access-Control-Allow-Headers': REQUEST_HEADERS,
      'Access-Control-Max-Age': '600',
    });
  };
}
