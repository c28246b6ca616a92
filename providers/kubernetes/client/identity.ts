import { readFile } from 'node:fs/promises';
import type { OutgoingHttpHeaders } from 'node:http';
import type { Agent, RequestOptions } from 'node:https';
import { omit, type Json, type JsonObject } from '#core/json.ts';
import { proxyFor } from '../../kit/proxy.ts';
import { objectAt, textAt } from '../../kit/read.ts';
import { runExecPlugin } from './exec-plugin.ts';
import type { Context } from './kubeconfig.ts';
import { expiryOf, oidcSettingsOf, oidcTokens } from './oidc.ts';

/** How to call the cluster as a context's user, for a while. */
export interface Identity {
  headers: OutgoingHttpHeaders;
  /** Holds the certificates and the proxy, and keeps its connections open. */
  agent: Agent;
  /** Equal for two identities whose agents are interchangeable. */
  tls: string;
  secrets: string[];
  expiresAt: number;
}

/** How soon a rotated token file or kubeconfig is picked up. */
const REREAD_MS = 60_000;
const RENEW_EARLY_MS = 10_000;
/** Below the API server's 90 seconds, so that a write never meets a connection that it is closing. */
const IDLE_MS = 30_000;

export async function identify(context: Context): Promise<Identity> {
  const { user, expiresAt, secrets: spare = [] } = await withCredential(context);
  // As in kubectl, the kubeconfig's own proxy comes before the variables, NO_PROXY included.
  const proxy = textAt(context.cluster, '/proxy-url') ?? proxyFor(context.server)?.href;
  const cluster = { ...context.cluster, 'proxy-url': proxy };
  // The library takes half a second to load, which a gateway without a cluster should not pay.
  const { KubeConfig } = await import('@kubernetes/client-node');
  const config = new KubeConfig();
  config.loadFromString(
    JSON.stringify({
      clusters: [{ name: 'chosen', cluster }],
      users: [{ name: 'chosen', user }],
      contexts: [{ name: 'chosen', context: { cluster: 'chosen', user: 'chosen' } }],
      'current-context': 'chosen',
    }),
  );
  const headers: OutgoingHttpHeaders = {};
  const options: RequestOptions = { headers, timeout: IDLE_MS };
  await config.applyToHTTPSOptions(options);

  if (options.auth) headers.Authorization = `Basic ${Buffer.from(options.auth).toString('base64')}`;

  const secrets = [
    String(headers.Authorization ?? '').replace(/^\w+ /, ''),
    textAt(user, '/client-key-data'),
    textAt(user, '/password'),
    ...spare,
  ];
  return {
    headers: { ...headers, ...impersonationOf(user) },
    agent: Object.assign(options.agent as Agent, { keepAlive: true }),
    tls: JSON.stringify([cluster, options.ca, options.cert, options.key]),
    secrets: secrets.filter((secret): secret is string => Boolean(secret)),
    expiresAt,
  };
}

/** The library passes on only `as`. */
function impersonationOf(user: JsonObject): OutgoingHttpHeaders {
  const texts = (values: Json | undefined): string[] =>
    [values]
      .flat()
      .filter((value) => typeof value === 'string')
      .filter(Boolean);
  const headers: [string, string[]][] = [
    ['Impersonate-Uid', texts(user['as-uid'])],
    ['Impersonate-Group', texts(user['as-groups'])],
    ...Object.entries(objectAt(user, '/as-user-extra')).map(([key, values]): [string, string[]] => [
      `Impersonate-Extra-${encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29')}`,
      texts(values),
    ]),
  ];
  return Object.fromEntries(headers.filter(([, values]) => values.length > 0));
}

interface Credential {
  /** The user with the credential of its token file, plugin or issuer written out. */
  user: JsonObject;
  expiresAt: number;
  /** Those that are never sent to the cluster. */
  secrets?: (string | undefined)[];
}

async function withCredential(context: Context): Promise<Credential> {
  const { cluster } = context;
  const user = omit(context.user, ['exec']);
  const has = (key: string): boolean => textAt(user, `/${key}`) !== undefined;
  const expiresAt = Date.now() + REREAD_MS;
  const withToken = (token: string): JsonObject => ({ ...omit(user, ['auth-provider']), token });

  const tokenFile = textAt(user, '/tokenFile');
  const stated = tokenFile ? (await readFile(tokenFile, 'utf8')).trim() : textAt(user, '/token');
  if (stated !== undefined) return { user: withToken(stated), expiresAt };
  if (textAt(user, '/auth-provider/name') === 'oidc') {
    const tokens = await oidcTokens(context);
    return {
      user: withToken(tokens['id-token'] ?? ''),
      expiresAt: Math.min(expiresAt, expiryOf(tokens)),
      secrets: [tokens['refresh-token'], oidcSettingsOf(user)['client-secret']],
    };
  }
  // As in kubectl, a plugin runs only for a user that has no other credential.
  const hasCertificate = ['client-certificate', 'client-key'].every((key) => has(key) || has(`${key}-data`));
  if (!context.user.exec || hasCertificate || has('username')) return { user, expiresAt };

  const { token, clientCertificateData, clientKeyData, expirationTimestamp } = await runExecPlugin(
    context.user,
    cluster,
  );
  return {
    user: {
      ...user,
      ...(token && { token }),
      ...(clientCertificateData && { 'client-certificate-data': btoa(clientCertificateData) }),
      ...(clientKeyData && { 'client-key-data': btoa(clientKeyData) }),
    },
    // As in kubectl, a credential without an expiry is used until the server refuses it.
    expiresAt: Date.parse(expirationTimestamp ?? '') - RENEW_EARLY_MS || Infinity,
  };
}
