import { readFile } from 'node:fs/promises';
import { decodeJwt } from 'jose';
import type { JsonObject } from '#core/json.ts';
import { rootCause } from '../../kit/exchange.ts';
import { isLoopback } from '../../kit/hosts.ts';
import { createFetch, outgoingFetch } from '../../kit/network.ts';
import { stringsAt } from '../../kit/read.ts';
import type { Context } from './kubeconfig.ts';
import { saveTokens, type OidcTokens } from './save-tokens.ts';

type Settings = Partial<Record<string, string>>;

const TIMEOUT_SECONDS = 10;
const RENEW_EARLY_MS = 10_000;

/**
 * The newest tokens of each kubeconfig user, and the file's refresh token that they came from. Many issuers take a
 * refresh token once, so connections that share a user take turns, and a file that cannot be written is not relied on.
 */
const newest = new Map<string, { from: string | undefined; tokens: Promise<OidcTokens> }>();

export const oidcSettingsOf = (user: JsonObject): Settings => stringsAt(user, '/auth-provider/config');

/** When to stop using the ID token. */
export function expiryOf(tokens: OidcTokens): number {
  try {
    return (decodeJwt(tokens['id-token'] ?? '').exp ?? 0) * 1000 - RENEW_EARLY_MS;
  } catch {
    return 0;
  }
}

/** The tokens of a user with the `oidc` auth provider, refreshed if they have expired. */
export function oidcTokens({ user, userEntry, keepsTokens }: Context): Promise<OidcTokens> {
  const settings = oidcSettingsOf(user);
  const inFile = { 'id-token': settings['id-token'], 'refresh-token': settings['refresh-token'] };
  if (expiryOf(inFile) > Date.now()) return Promise.resolve(inFile);
  if (keepsTokens) return Promise.reject(new Error('its OIDC token is due to be renewed'));

  const key = JSON.stringify([userEntry, settings['idp-issuer-url'], settings['client-id']]);
  const from = inFile['refresh-token'];
  const kept = newest.get(key);
  const earlier = kept && kept.from === from ? kept.tokens : Promise.resolve(inFile);
  const tokens = earlier.then(async (last) => {
    if (expiryOf(last) > Date.now()) return last;
    const refreshed = await refresh(settings, last['refresh-token']);
    // A mounted Secret is read-only. The tokens then last as long as the process.
    if (userEntry) await saveTokens(userEntry, from, refreshed).catch(() => {});
    return refreshed;
  });
  newest.set(key, { from, tokens: tokens.catch(() => earlier) });
  return tokens;
}

async function refresh(settings: Settings, refreshToken: string | undefined): Promise<OidcTokens> {
  const { 'idp-issuer-url': issuer, 'client-id': clientId, 'client-secret': secret } = settings;
  if (!refreshToken || !issuer || !clientId)
    throw new Error(
      'it has no valid id-token, and lacks the refresh-token, idp-issuer-url or client-id to get one',
    );
  const client = await import('openid-client');
  const url = new URL(issuer);
  const ca = await authorityOf(settings);
  const network = ca === undefined ? outgoingFetch : createFetch(ca);
  try {
    const configuration = await client.discovery(
      url,
      clientId,
      undefined,
      secret ? client.ClientSecretBasic(secret) : client.None(),
      {
        execute: isLoopback(url.hostname) ? [client.allowInsecureRequests] : [],
        timeout: TIMEOUT_SECONDS,
        [client.customFetch]: (address, init) => network(address, init as RequestInit),
      },
    );
    const granted = await client.refreshTokenGrant(configuration, refreshToken);
    if (!granted.id_token) throw new Error('its answer holds no ID token');
    return { 'id-token': granted.id_token, 'refresh-token': granted.refresh_token ?? refreshToken };
  } catch (cause) {
    const reason = cause instanceof client.ResponseBodyError ? cause.error : rootCause(cause).message;
    throw new Error(`${url.host} did not refresh the OIDC token (${reason})`, { cause });
  }
}

async function authorityOf(settings: Settings): Promise<string | undefined> {
  const { 'idp-certificate-authority-data': data, 'idp-certificate-authority': file } = settings;
  if (data) return Buffer.from(data, 'base64').toString();
  return file ? readFile(file, 'utf8') : undefined;
}
