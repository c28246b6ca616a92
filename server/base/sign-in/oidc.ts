import * as client from 'openid-client';
import { z } from 'zod';
import { own, type JsonObject } from '#core/json.ts';
import { getAt, toPointer } from '#core/pointer.ts';
import { outgoingFetch } from '#providers/kit/network.ts';
import type { OidcConfig } from '../config/schema.ts';
import { messageOf } from '../errors.ts';
import { GatewayError } from '../gateway-error.ts';
import type { Caller } from '../access/caller.ts';
import type { Identity } from './sign-ins.ts';

/** What the browser keeps while it is away at the issuer. */
export const attempt = z.object({ verifier: z.string(), nonce: z.string(), returnTo: z.string() });
export type Attempt = z.infer<typeof attempt>;

const USEFUL_SCOPES = ['email', 'profile', 'groups'];
const TIMEOUT_SECONDS = 10;

export const signInFailed = (detail: string): GatewayError => new GatewayError('sign-in-failed', detail);

/** Worked out at each request, so that a change of grants reaches people who are already signed in. */
export function callerOf({ grants }: OidcConfig, { subject, groups }: Identity): Caller {
  const granted = grants.filter(({ group }) => groups.includes(group));
  return {
    subject,
    via: 'cookie',
    groups: granted.map(({ group }) => group),
    grants: granted.flatMap(({ role, scopes }) => scopes.map((scope) => ({ role, scope }))),
  };
}

/** A claim's name may hold dots, as Auth0's do, or be a path, as Keycloak's `realm_access.roles` is. */
function groupsIn(claims: JsonObject, name: string): string[] | undefined {
  const groups = own(claims, name) ?? getAt(claims, toPointer(name.split('.')));
  return groups === undefined ? undefined : [groups].flat().filter((group) => typeof group === 'string');
}

/** History names people by this, so an address that the issuer doubts is passed over. */
function subjectIn({ email, email_verified: verified, sub }: JsonObject): string | undefined {
  return [verified === false ? undefined : email, sub].find((name) => typeof name === 'string');
}

function reasonFor(error: unknown): string {
  if (error instanceof client.AuthorizationResponseError || error instanceof client.ResponseBodyError) {
    return error.error_description ?? error.error;
  }
  return messageOf(error instanceof Error && error.cause instanceof Error ? error.cause : error);
}

/** The authorization code flow with PKCE. The issuer is first called at a sign-in: its being down stops nothing else. */
export class Oidc {
  readonly config: OidcConfig;
  #discovered: client.Configuration | undefined;

  constructor(config: OidcConfig) {
    this.config = config;
  }

  async begin(
    redirectUri: string,
    returnTo: string,
    afresh: boolean,
  ): Promise<{ url: URL; state: string; attempt: Attempt }> {
    const issuer = await this.#issuer();
    const { scopes_supported: offered = ['email', 'profile'] } = issuer.serverMetadata();
    const scopes = this.config.requestScopes ?? USEFUL_SCOPES.filter((scope) => offered.includes(scope));
    const [state, nonce, verifier] = [
      client.randomState(),
      client.randomNonce(),
      client.randomPKCECodeVerifier(),
    ];
    const url = client.buildAuthorizationUrl(issuer, {
      redirect_uri: redirectUri,
      scope: [...new Set(['openid', ...scopes])].join(' '),
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      ...(afresh && { prompt: 'login' }),
    });
    return { url, state, attempt: { verifier, nonce, returnTo } };
  }

  async finish(callbackUrl: URL, state: string, { verifier, nonce }: Attempt): Promise<Identity> {
    const issuer = await this.#issuer();
    const { groupsClaim } = this.config;
    try {
      const checks = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce };
      const tokens = await client.authorizationCodeGrant(issuer, callbackUrl, checks);
      const signed = tokens.claims();
      if (!signed) throw new Error('the issuer sent no ID token');
      let claims = signed as JsonObject;
      if (!groupsIn(claims, groupsClaim) && issuer.serverMetadata().userinfo_endpoint) {
        claims = {
          ...((await client.fetchUserInfo(issuer, tokens.access_token, signed.sub)) as JsonObject),
          ...claims,
        };
      }
      return { subject: subjectIn(claims) ?? signed.sub, groups: groupsIn(claims, groupsClaim) ?? [] };
    } catch (error) {
      throw signInFailed(`The sign-in did not complete: ${reasonFor(error)}.`);
    }
  }

  async #issuer(): Promise<client.Configuration> {
    const { issuer, clientId, clientSecret } = this.config;
    const url = new URL(issuer);
    const authenticate: client.ClientAuth = (server, ...rest) => {
      if (clientSecret === undefined) return client.None()(server, ...rest);
      const inBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
      return (inBody ? client.ClientSecretPost : client.ClientSecretBasic)(clientSecret)(server, ...rest);
    };
    try {
      // The configuration allows plain http only on loopback.
      const execute = url.protocol === 'http:' ? [client.allowInsecureRequests] : [];
      this.#discovered ??= await client.discovery(url, clientId, undefined, authenticate, {
        execute,
        timeout: TIMEOUT_SECONDS,
        [client.customFetch]: (address, init) => outgoingFetch(address, init as RequestInit),
      });
      return this.#discovered;
    } catch (error) {
      throw new GatewayError(
        'issuer-failed',
        `The sign-in service at ${url.host} cannot be used: ${reasonFor(error)}.`,
      );
    }
  }
}
