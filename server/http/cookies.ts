import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import type { Config } from '#server/base/config/schema.ts';
import { prefixOf } from './origins.ts';

/** Browsers keep no cookie for longer. */
const LONGEST_SECONDS = 400 * 24 * 3600;

/** The gateway's cookies: all HttpOnly and SameSite, and Secure under https. */
export interface Cookies {
  get(name: string): string | undefined;
  set(name: string, value: string, expiresAt: Date): void;
  clear(name: string): void;
}

export const SESSION_COOKIE = 'session';

export function cookiesOf(http: Context, config: Config): Cookies {
  const path = prefixOf(config) || '/';
  const secure = config.publicUrl ? config.publicUrl.protocol === 'https:' : isForwardedFromHttps(http);
  // A browser lets no sibling domain set a `__Host-` cookie, but allows the name only at the root.
  const guard = secure && config.publicUrl ? (path === '/' ? '__Host-' : '__Secure-') : '';
  const fullName = (name: string): string => `${guard}fleetform_${name}`;
  const write = (name: string, value: string, maxAge: number): void =>
    setCookie(http, fullName(name), value, { httpOnly: true, sameSite: 'Lax', secure, path, maxAge });
  return {
    get: (name) => getCookie(http, fullName(name)),
    set: (name, value, expiresAt) =>
      write(name, value, Math.min(LONGEST_SECONDS, Math.ceil((expiresAt.getTime() - Date.now()) / 1000))),
    clear: (name) => write(name, '', 0),
  };
}

const isForwardedFromHttps = (http: Context): boolean => http.req.header('X-Forwarded-Proto') === 'https';
