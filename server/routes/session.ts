import { z } from 'zod';
import type { Session } from '#core/api/connections.ts';
import { canBrowse, highestRole } from '../auth/caller.ts';
import { cookiesOf, SESSION_COOKIE } from '../auth/cookies.ts';
import { formatScope } from '../auth/scopes.ts';
import { verifyToken } from '../auth/tokens.ts';
import { isForeign } from '../http/origins.ts';
import { badRequest, forbidden } from '../http/problem.ts';
import { route, type Call, type Route } from '../http/route.ts';

/** A portal may call the API with a token, but may not change who the browser is signed in as. */
function requireOwnPage({ http, services }: Pick<Call, 'http' | 'services'>): void {
  if (isForeign(http, services.config)) throw forbidden("Only the gateway's own pages can sign in and out.");
}

export const sessionRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/session',
    summary: 'Say who is asking',
    access: 'signed-in',
    responses: { 200: 'The subject, their highest role and their scopes' },
    handle: ({ services, caller }): Session => ({
      subject: caller.subject,
      role: highestRole(caller.grants) ?? 'viewer',
      scopes: [...new Set(caller.grants.map(({ scope }) => formatScope(scope)))],
      mode: services.config.auth.mode,
      via: caller.via === 'nothing' ? undefined : caller.via,
      sandbox: services.connections.all.some(
        ({ id, sandbox }) => sandbox && canBrowse(caller, { connection: id }),
      ),
    }),
  }),
  route({
    method: 'POST',
    path: '/auth/token',
    summary: 'In token mode, sign a browser in with a token',
    access: 'public',
    body: z.strictObject({ token: z.string().trim().max(3800, 'is too long for a cookie') }),
    responses: { 204: 'A cookie is set, and lasts as long as the token' },
    async handle({ services, body, http }) {
      requireOwnPage({ http, services });
      const { config } = services;
      if (config.auth.mode !== 'token') throw badRequest(`This gateway is in ${config.auth.mode} mode.`);
      const { expiresAt } = await verifyToken(config.auth, body.token);
      cookiesOf(http, config).set(SESSION_COOKIE, body.token, expiresAt);
      return new Response(null, { status: 204 });
    },
  }),
  route({
    method: 'POST',
    path: '/auth/sign-out',
    summary: 'Sign the browser out',
    access: 'public',
    responses: { 204: 'The sign-in has ended' },
    handle({ services, http }) {
      requireOwnPage({ http, services });
      cookiesOf(http, services.config).clear(SESSION_COOKIE);
      return new Response(null, { status: 204 });
    },
  }),
];
