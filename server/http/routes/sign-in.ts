import type { Context } from 'hono';
import { z } from 'zod';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import { cookiesOf, SESSION_COOKIE, type Cookies } from '../cookies.ts';
import { attempt, signInFailed, type Attempt } from '#server/base/sign-in/oidc.ts';
import { verifyToken } from '#server/base/sign-in/tokens.ts';
import type { Config } from '#server/base/config/schema.ts';
import { isForeign, prefixOf } from '../origins.ts';
import { badRequest, forbidden } from '#server/base/gateway-error.ts';
import { route, type Route } from '../route.ts';
import type { SignInSources } from '../identify.ts';

/** Set by a sign-out. Without it the issuer's own session would sign the same person straight back in. */
const SIGNED_OUT_COOKIE = 'signed_out';
const ATTEMPT_MINUTES = 15;
/** A longer address would not fit in the attempt's cookie. */
const LONGEST_RETURN = 1200;

const inMinutes = (minutes: number): Date => new Date(Date.now() + minutes * 60_000);

/** Each attempt has a cookie of its own, so that several tabs can sign in at once. */
const attemptCookie = (state: string): string => `attempt_${state.replaceAll(/\W/g, '').slice(0, 16)}`;

function takeAttempt(cookies: Cookies, state: string): Attempt {
  const text = cookies.get(attemptCookie(state)) ?? '';
  cookies.clear(attemptCookie(state));
  const parsed = attempt.safeParse(Object.fromEntries(new URLSearchParams(text)));
  if (!parsed.success) throw signInFailed('This sign-in took too long, or began in another browser.');
  return parsed.data;
}

/** A page of this gateway: the one asked for if it is one, else the first. */
function ownPage(config: Config, wanted = ''): string {
  const home = new URL(`${prefixOf(config)}/`, 'http://gateway.invalid');
  const { href, pathname, search, hash } = URL.canParse(wanted, home.href) ? new URL(wanted, home) : home;
  const isOwn = href.startsWith(home.href) && !pathname.startsWith('//') && href.length <= LONGEST_RETURN;
  return isOwn ? pathname + search + hash : home.pathname;
}

function callbackUrl(http: Context, config: Config): URL {
  return new URL(`${prefixOf(config)}/auth/callback`, config.publicUrl ?? http.req.url);
}

/** A portal may call the API with a token, but may not change who the browser is signed in as. */
function ownCookies(http: Context, config: Config): Cookies {
  if (isForeign(http, config)) throw forbidden("Only the gateway's own pages can sign in and out.");
  return cookiesOf(http, config);
}

const redirect = (location: string): Response =>
  new Response(null, { status: 302, headers: { Location: location } });

export const signInRoutes = ({ config, oidc, signIns }: SignInSources): Route[] => [
  route({
    method: 'GET',
    path: '/auth/sign-in',
    summary: 'In oidc mode, send the browser to the issuer',
    access: 'public',
    query: z.object({ returnTo: z.string().optional().describe('The page to come back to') }),
    responses: { 302: 'To the issuer; in other modes, straight to the page' },
    async handle({ query, http }) {
      const returnTo = ownPage(config, query.returnTo);
      if (!oidc) return redirect(returnTo);
      const cookies = cookiesOf(http, config);
      const afresh = cookies.get(SIGNED_OUT_COOKIE) !== undefined;
      const { url, state, attempt } = await oidc.begin(callbackUrl(http, config).href, returnTo, afresh);
      cookies.set(attemptCookie(state), new URLSearchParams(attempt).toString(), inMinutes(ATTEMPT_MINUTES));
      return redirect(url.href);
    },
  }),
  route({
    method: 'GET',
    path: '/auth/callback',
    summary: 'In oidc mode, receive the browser back from the issuer',
    access: 'public',
    query: z.object({ state: z.string() }),
    responses: { 302: 'Signed in, and on to the page that was asked for' },
    async handle({ query: { state }, http, log }) {
      if (!oidc) throw badRequest(`This gateway is in ${config.auth.mode} mode.`);
      const cookies = cookiesOf(http, config);
      const attempt = takeAttempt(cookies, state);
      const url = new URL(new URL(http.req.url).search, callbackUrl(http, config));
      const identity = await oidc.finish(url, state, attempt);

      const replaced = cookies.get(SESSION_COOKIE);
      if (replaced) await signIns.end(replaced);
      const expiresAt = inMinutes(oidc.config.sessionHours * 60);
      cookies.set(SESSION_COOKIE, await signIns.begin(identity, expiresAt), expiresAt);
      cookies.clear(SIGNED_OUT_COOKIE);
      log.info(holdsNoSecret(identity), 'Signed in');
      return redirect(ownPage(config, attempt.returnTo));
    },
  }),
  route({
    method: 'POST',
    path: '/auth/token',
    summary: 'In token mode, sign a browser in with a token',
    access: 'public',
    body: z.strictObject({ token: z.string().trim().max(3800, 'is too long for a cookie') }),
    responses: { 204: 'A cookie is set, and lasts as long as the token' },
    async handle({ body: { token }, http }) {
      const cookies = ownCookies(http, config);
      if (config.auth.mode !== 'token') throw badRequest(`This gateway is in ${config.auth.mode} mode.`);
      const { expiresAt } = await verifyToken(config.auth, token);
      cookies.set(SESSION_COOKIE, token, expiresAt);
      return new Response(null, { status: 204 });
    },
  }),
  route({
    method: 'POST',
    path: '/auth/sign-out',
    summary: 'Sign the browser out',
    access: 'public',
    responses: { 204: 'The sign-in has ended' },
    async handle({ http }) {
      const cookies = ownCookies(http, config);
      const session = cookies.get(SESSION_COOKIE);
      cookies.clear(SESSION_COOKIE);
      if (oidc && session) {
        await signIns.end(session);
        cookies.set(SIGNED_OUT_COOKIE, '1', inMinutes(30 * 24 * 60));
      }
      return new Response(null, { status: 204 });
    },
  }),
];
