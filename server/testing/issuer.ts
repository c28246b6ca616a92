import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import OidcProvider from 'oidc-provider';
import { listenOnLoopback, stopServer } from './ports.ts';

const GROUPS: Record<string, string[]> = {
  editor: ['platform'],
  viewer: ['operations'],
  team: ['operations', 'team-a'],
  outsider: ['marketing'],
};

const CLIENT = { clientId: 'fleetform', clientSecret: 'the-client-secret-for-tests' };
const FORM = `<!doctype html><html lang="en"><title>Issuer</title><form method="post">
  <label>Account <input name="account"></label> <button>Continue</button></form>`;

/** A real OpenID provider on loopback. It signs in `editor`, `viewer`, `team` and `outsider` by name alone. */
export async function startIssuer(redirectUri: string) {
  const server = createServer();
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const provider = new OidcProvider(url, {
    clients: [
      { client_id: CLIENT.clientId, client_secret: CLIENT.clientSecret, redirect_uris: [redirectUri] },
    ],
    claims: { openid: ['sub'], email: ['email'], groups: ['groups'] },
    pkce: { required: () => true },
    // The built-in screens load a font from the internet.
    features: { devInteractions: { enabled: false } },
    cookies: { keys: [randomBytes(32).toString('hex')] },
    jwks: {
      keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })],
    },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, email: `${sub}@example.com`, groups: GROUPS[sub] }),
    }),
  });

  async function interact(request: IncomingMessage, response: ServerResponse) {
    if (request.method === 'GET') return void response.setHeader('Content-Type', 'text/html').end(FORM);
    const accountId = new URLSearchParams(await text(request)).get('account') ?? '';
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope(params.scope);
    const result = Object.hasOwn(GROUPS, accountId)
      ? { login: { accountId }, consent: { grantId: await grant.save() } }
      : { error: 'access_denied', error_description: `No account is named ${accountId}` };
    await provider.interactionFinished(request, response, result);
  }
  const answer = provider.callback();
  server.on(
    'request',
    (request, response) =>
      void (request.url?.startsWith('/interaction/') ? interact : answer)(request, response),
  );

  return {
    url,
    /** The gateway's `auth` section for this issuer. */
    auth: (teamScope = 'toy/*/east') => ({
      mode: 'oidc',
      oidc: {
        issuer: url,
        ...CLIENT,
        grants: [
          { group: 'platform', role: 'editor' },
          { group: 'operations', role: 'viewer' },
          { group: 'team-a', role: 'editor', scopes: [teamScope] },
        ],
      },
    }),

    /** Plays the person at the issuer, and gives the address that it sends them back to. */
    async authorise(start: string, account: string): Promise<string> {
      const cookies = new Map<string, string>();
      let location = start;
      while (location.startsWith(url)) {
        const form = location.includes('/interaction/') && {
          method: 'POST',
          body: new URLSearchParams({ account }),
        };
        const headers = { Cookie: [...cookies.values()].join('; ') };
        const response = await fetch(location, { redirect: 'manual', headers, ...form });
        for (const cookie of response.headers.getSetCookie())
          cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
        const next = response.headers.get('Location');
        if (!next) throw new Error(`The issuer answered ${response.status}: ${await response.text()}`);
        location = new URL(next, url).href;
      }
      return location;
    },

    stop: () => stopServer(server),
  };
}

export type Issuer = Awaited<ReturnType<typeof startIssuer>>;

/** The `Cookie` header that a browser would send after these replies. */
export function cookiesFrom(headers: Headers): { Cookie: string } {
  const kept = headers.getSetCookie().filter((cookie) => !cookie.includes('Max-Age=0'));
  return { Cookie: kept.map((cookie) => cookie.split(';')[0]).join('; ') };
}
