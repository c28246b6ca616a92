import type { Dispatcher, RequestInit as UndiciInit } from 'undici';
import { namesAProxy, proxyFor } from './proxy.ts';

/** A `fetch` that honours the proxy variables, as Node's own does not. `ca` replaces the trusted authorities. */
export function createFetch(ca?: string): typeof fetch {
  let dispatcher: Dispatcher | undefined;
  return async (input, init) => {
    if (ca === undefined && !namesAProxy()) return fetch(input, init);
    const undici = await import('undici');
    // Chosen for each origin, so that a redirect is judged afresh.
    dispatcher ??= new undici.Agent({
      factory(origin) {
        const proxy = proxyFor(origin);
        if (!proxy) return new undici.Pool(origin, { connect: { ca } });
        // Many proxies tunnel only to port 443, so plain http is forwarded.
        return new undici.ProxyAgent({ uri: proxy.href, requestTls: { ca }, proxyTunnel: false });
      },
    });
    // Its own `fetch`, since Node's may be of a version that does not fit the dispatcher.
    const response = await undici.fetch(input as string | URL, { ...(init as UndiciInit), dispatcher });
    return response as unknown as Response;
  };
}

/** For every call that leaves the gateway. */
export const outgoingFetch = createFetch();
