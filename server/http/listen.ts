import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { App } from './app.ts';

export interface Listener {
  origin: string;
  /** Takes no new request, and waits for those under way, for at most `graceMs`. */
  close: (graceMs: number) => Promise<void>;
}

/** Longer than the minute after which load balancers drop an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 75_000;

export async function listen(app: App, host: string, port: number): Promise<Listener> {
  // The sandbox builds its own requests and responses, which must stay the standard ones.
  const answer = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    response.once('close', () => {
      if (!server.listening) server.closeIdleConnections();
    });
    void answer(request, response);
  });
  await once(server.listen(port, host), 'listening');

  return {
    origin: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: async (graceMs) => {
      const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
      await once(server.close(), 'close');
      clearTimeout(deadline);
    },
  };
}
