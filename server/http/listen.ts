import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6, type AddressInfo, type Socket } from 'node:net';
import { getRequestListener, RequestError } from '@hono/node-server';
import type { App } from './app.ts';
import { badRequest } from '#server/base/gateway-error.ts';
import { redactError } from '#server/base/redaction/values.ts';
import { problemOf } from './problem.ts';

export interface Listener {
  origin: string;
  /** Takes no new request, and waits for those under way, for at most `graceMs`. */
  close: (graceMs: number) => Promise<void>;
}

/** Longer than the minute after which load balancers drop an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 75_000;

/** For a request that never reaches the app, such as one with `%2e%2e` for a segment. */
function refuse(error: unknown): Response {
  const problem = problemOf(
    redactError(error instanceof RequestError ? badRequest(`${error.message}.`) : error, []),
  );
  const headers = { 'Content-Type': 'application/problem+json' };
  return Response.json(problem, { status: problem.status, headers });
}

export async function listen(app: App, host: string, port: number): Promise<Listener> {
  // The sandbox builds its own requests and responses, which must stay the standard ones.
  const answer = getRequestListener(app.fetch, { overrideGlobalObjects: false, errorHandler: refuse });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    response.once('close', () => {
      if (!server.listening) server.closeIdleConnections();
    });
    void answer(request, response);
  });
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  await once(server.listen(port, host), 'listening');

  return {
    origin: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: async (graceMs) => {
      const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
      const closed = once(server.close(), 'close');
      // A browser opens connections ahead of need, and Node counts those as busy.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      await closed;
      clearTimeout(deadline);
    },
  };
}
