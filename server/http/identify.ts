import type { Context } from 'hono';
import { isForeign } from './origins.ts';
import { GatewayError, unauthenticated } from '#server/base/gateway-error.ts';
import type { Config } from '#server/base/config/schema.ts';
import { fingerprintOf, NOBODY, type Caller } from '#server/base/access/caller.ts';
import { viewedAs } from '#server/base/access/personas.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import { cookiesOf, SESSION_COOKIE } from './cookies.ts';
import { callerOf, type Oidc } from '#server/base/sign-in/oidc.ts';
import { EVERYTHING } from '#server/base/access/scopes.ts';
import type { SignIns } from '#server/base/sign-in/sign-ins.ts';
import { verifyToken } from '#server/base/sign-in/tokens.ts';

/** What says who a request comes from. */
export interface SignInSources {
  config: Config;
  signIns: SignIns;
  /** Only in oidc mode. */
  oidc: Oidc | undefined;
}

const LOCAL_EDITOR: Caller = {
  subject: 'local',
  via: 'local',
  grants: [{ role: 'editor', scope: EVERYTHING }],
};

async function presented(http: Context, { config, oidc, signIns }: SignInSources): Promise<Caller> {
  const authorization = http.req.header('Authorization');
  if (authorization !== undefined) {
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    if (token === undefined) throw unauthenticated('The Authorization header must be "Bearer" and a token.');
    return (await verifyToken(config.auth, token)).caller;
  }

  // Loopback and cookies authenticate the browser, not the page, so another origin must not use them.
  if (isForeign(http, config) || http.req.header('Fleetform-Embedded') !== undefined) {
    throw unauthenticated('A call from another origin or from a panel needs a token.');
  }
  if (config.auth.mode === 'local') return LOCAL_EDITOR;

  const cookie = cookiesOf(http, config).get(SESSION_COOKIE);
  if (!cookie) return NOBODY;
  if (!oidc) return { ...(await verifyToken(config.auth, cookie)).caller, via: 'cookie' };
  const identity = await signIns.find(cookie);
  if (!identity) throw unauthenticated('Your sign-in has expired.');
  return callerOf(config.auth.oidc ?? oidc.config, identity);
}

/** Who is asking. A token that is presented always decides, in every mode. */
export async function identify(
  http: Context,
  sources: SignInSources & { connections: Connections },
): Promise<Caller> {
  const caller = await presented(http, sources);
  // A page that was opened by one person must neither read nor write as the next.
  const expected = http.req.header('Fleetform-Caller');
  if (expected !== undefined && caller.via !== 'nothing' && expected !== fingerprintOf(caller)) {
    const detail = 'Someone else is signed in now, or your access has changed. Nothing was done.';
    throw new GatewayError('caller-changed', detail);
  }
  return viewedAs(sources.connections, caller, http.req.header('Fleetform-View-As'));
}
