import type { Context } from 'hono';
import { isForeign } from '../http/origins.ts';
import { unauthenticated } from '../http/problem.ts';
import type { Services } from '../services.ts';
import { asViewer, NOBODY, type Caller } from './caller.ts';
import { cookiesOf, SESSION_COOKIE } from './cookies.ts';
import { callerOf } from './oidc.ts';
import { EVERYTHING } from './scopes.ts';
import { verifyToken } from './tokens.ts';

const LOCAL_EDITOR: Caller = {
  subject: 'local',
  via: 'local',
  grants: [{ role: 'editor', scope: EVERYTHING }],
};

async function presented(http: Context, { config, oidc, signIns }: Services): Promise<Caller> {
  const authorization = http.req.header('Authorization');
  if (authorization !== undefined) {
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    if (token === undefined) throw unauthenticated('The Authorization header must be "Bearer" and a token.');
    return (await verifyToken(config.auth, token)).caller;
  }

  // Loopback and cookies vouch for the browser, not for the page that is using it.
  if (isForeign(http, config) || http.req.header('Fleetform-Embedded') !== undefined) {
    throw unauthenticated('A call from another origin or from a panel needs a token.');
  }
  if (config.auth.mode === 'local') return LOCAL_EDITOR;

  const cookie = cookiesOf(http, config).get(SESSION_COOKIE);
  if (!cookie) return NOBODY;
  if (!oidc) return { ...(await verifyToken(config.auth, cookie)).caller, via: 'cookie' };
  const identity = await signIns.find(cookie);
  if (!identity) throw unauthenticated('Your sign-in has expired.');
  return callerOf(oidc.config, identity);
}

/** Who is asking. A token that is presented always decides, in every mode. */
export async function identify(http: Context, services: Services): Promise<Caller> {
  const caller = await presented(http, services);
  return http.req.header('Fleetform-View-As') === 'viewer' ? asViewer(caller) : caller;
}
