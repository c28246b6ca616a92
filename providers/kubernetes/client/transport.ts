import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { ReadableStream } from 'node:stream/web';
import { ProviderError } from '../../kit/errors.ts';
import { outgoingFetch } from '../../kit/network.ts';
import type { ConnectionContext } from '../../provider.ts';
import type { Settings } from '../settings.ts';
import { identify, type Identity } from './identity.ts';
import { inClusterContext, readContext, type Context } from './kubeconfig.ts';

/** An authenticated way to one API server. */
export interface Transport {
  server: string;
  /** The context's namespace, for an account that may not look across namespaces. */
  namespace?: string;
  clusterName?: string;
  /** The kubeconfig now gives its context another server. */
  hasMoved?(): boolean;
  fetch: typeof fetch;
  credentials(): string[];
  close(): void;
}

export function openTransport(settings: Settings, context: ConnectionContext): Transport {
  const { url, credentials, kubeconfig } = settings;
  if (url && credentials) return tokenTransport(url, credentials.token, context.fetch ?? outgoingFetch);
  if (kubeconfig)
    return contextTransport((name = settings.context) => ({
      ...readContext(kubeconfig, context.directory, name),
      keepsTokens: context.leavesFilesAlone,
    }));
  if (settings.inCluster) return contextTransport(() => inClusterContext(process.env));
  throw new Error('A Kubernetes connection needs kubeconfig, inCluster: true, or url and credentials.');
}

function tokenTransport(server: string, token: string, send: typeof fetch): Transport {
  return {
    server,
    fetch(input, init) {
      const headers = new Headers(init?.headers);
      headers.set('Authorization', `Bearer ${token}`);
      return send(input, { ...init, headers });
    },
    credentials: () => [token],
    close() {},
  };
}

/** `load` is called again for each renewal, so a credential that was replaced on disk needs no restart. */
export function contextTransport(load: (name?: string) => Context): Transport {
  const first = load();
  let current: Identity | undefined;
  let renewal: Promise<Identity> | undefined;
  let secrets: string[] = [];

  async function renew(): Promise<Identity> {
    try {
      // `kubectl config use-context` must not move a running connection to another cluster or user.
      const context = load(first.name);
      if (context.server !== first.server)
        throw new Error('its server has changed, which needs a reload or a restart');
      const next = await identify(context);
      secrets = [...next.secrets, ...(current?.secrets ?? [])];
      current = current?.tls === next.tls ? { ...next, agent: current.agent } : next;
      return current;
    } catch (cause) {
      const reason = (cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, '');
      throw new ProviderError('unauthenticated', `The kubeconfig gave no credential: ${reason}.`, { cause });
    } finally {
      renewal = undefined;
    }
  }

  async function identity(refused?: Identity): Promise<Identity> {
    if (current && current !== refused && current.expiresAt > Date.now()) return current;
    renewal ??= Promise.resolve().then(renew);
    return renewal;
  }

  return {
    server: first.server,
    namespace: first.namespace,
    clusterName: first.clusterName,
    hasMoved: () => load(first.name).server !== first.server,
    async fetch(input, init = {}) {
      const { url } = new Request(input);
      const used = await identity();
      const response = await exchange(url, init, used);
      if (response.status !== 401) return response;
      // A 401 comes before anything is done, so even a write can be sent again with a new credential.
      await response.text();
      return exchange(url, init, await identity(used));
    },
    credentials: () => secrets,
    close: () => current?.agent.destroy(),
  };
}

/** Node's own `fetch` takes no client certificate or private authority. */
function exchange(url: string, init: RequestInit, { headers, agent }: Identity): Promise<Response> {
  return new Promise<IncomingMessage>((resolve, reject) => {
    const body = typeof init.body === 'string' ? init.body : undefined;
    const options = {
      method: init.method,
      headers: {
        ...Object.fromEntries(new Headers(init.headers)),
        ...headers,
        // Without it Node sends a DELETE's body unframed.
        ...(body !== undefined && { 'Content-Length': Buffer.byteLength(body) }),
      },
      agent,
      signal: init.signal ?? undefined,
    };
    const send = url.startsWith('https:') ? httpsRequest : httpRequest;
    send(url, options, resolve).on('error', reject).end(body);
  }).then(toResponse);
}

function toResponse(message: IncomingMessage): Response {
  const status = message.statusCode ?? 502;
  const headers = Object.entries(message.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  if ([204, 205, 304].includes(status)) {
    message.resume();
    return new Response(null, { status, headers });
  }
  return new Response(ReadableStream.from(message) as BodyInit, { status, headers });
}
