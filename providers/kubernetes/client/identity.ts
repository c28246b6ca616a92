import { readFile } from 'node:fs/promises';
import type { OutgoingHttpHeaders } from 'node:http';
import type { Agent, RequestOptions } from 'node:https';
import { omit, type JsonObject } from '#core/json.ts';
import { listAt, textAt } from '../read.ts';
import { runExecPlugin } from './exec-plugin.ts';
import type { Context } from './kubeconfig.ts';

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
  const { user, expiresAt } = await withCredential(context);
  // The library takes half a second to load, which a gateway without a cluster should not pay.
  const { KubeConfig } = await import('@kubernetes/client-node');
  const config = new KubeConfig();
  config.loadFromString(
    JSON.stringify({
      clusters: [{ name: 'chosen', cluster: context.cluster }],
      users: [{ name: 'chosen', user }],
      contexts: [{ name: 'chosen', context: { cluster: 'chosen', user: 'chosen' } }],
      'current-context': 'chosen',
    }),
  );
  const headers: OutgoingHttpHeaders = {};
  const options: RequestOptions = { headers, timeout: IDLE_MS };
  await config.applyToHTTPSOptions(options);

  if (options.auth) headers.Authorization = `Basic ${Buffer.from(options.auth).toString('base64')}`;
  // The library passes on `as` but not `as-groups`.
  const groups = listAt(user, '/as-groups').filter((group) => typeof group === 'string');
  if (groups.length > 0) headers['Impersonate-Group'] = groups;

  const secrets = [
    String(headers.Authorization ?? '').replace(/^\w+ /, ''),
    textAt(user, '/client-key-data'),
    textAt(user, '/password'),
  ];
  return {
    headers,
    agent: Object.assign(options.agent as Agent, { keepAlive: true }),
    tls: JSON.stringify([context.cluster, options.ca, options.cert, options.key]),
    secrets: secrets.filter((secret): secret is string => Boolean(secret)),
    expiresAt,
  };
}

/** The user with the plugin's or token file's credential written out. */
async function withCredential({ user, cluster }: Context): Promise<{ user: JsonObject; expiresAt: number }> {
  const expiresAt = Date.now() + REREAD_MS;
  const tokenFile = textAt(user, '/tokenFile');
  if (tokenFile) return { user: { ...user, token: (await readFile(tokenFile, 'utf8')).trim() }, expiresAt };
  if (!user.exec) return { user, expiresAt };

  const { token, clientCertificateData, clientKeyData, expirationTimestamp } = await runExecPlugin(
    user,
    cluster,
  );
  return {
    user: {
      ...omit(user, ['exec']),
      ...(token && { token }),
      ...(clientCertificateData && { 'client-certificate-data': btoa(clientCertificateData) }),
      ...(clientKeyData && { 'client-key-data': btoa(clientKeyData) }),
    },
    // As in kubectl, a credential without an expiry is used until the server refuses it.
    expiresAt: Date.parse(expirationTimestamp ?? '') - RENEW_EARLY_MS || Infinity,
  };
}
