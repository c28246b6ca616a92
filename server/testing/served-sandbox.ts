import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { memoryStore, sandboxFetch } from '#providers/kit/imitation.ts';
import type { Provider, SandboxStore } from '#providers/provider.ts';
import { listenOnLoopback, stopServer } from './ports.ts';

export interface ServedSandboxOptions {
  store?: SandboxStore;
  /** Stands between each request and the imitation, to delay, count or spoil it. */
  around?: (request: Request, imitate: () => Promise<Response>) => Promise<Response>;
}

/** A provider's imitation as a real server on loopback, for gateways that run in processes of their own. */
export async function serveSandbox({ id, sandbox }: Provider, options: ServedSandboxOptions = {}) {
  const { store = memoryStore(sandbox), around = (_, imitate) => imitate() } = options;
  const imitation = sandboxFetch(sandbox, store);
  const server = createServer();
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}/`;
  // The imitation's made-up hosts become the first segment of a path here.
  const toLoopback = (text: string) => text.replaceAll(/https:\/\/(?=[\w.-]+\.invalid)/g, url);

  async function imitate(request: Request): Promise<Response> {
    const { method, headers } = request;
    const body = (await request.text()) || undefined;
    const reply = await imitation(request.url.replace(url, 'https://'), { method, headers, body });
    reply.headers.delete('Content-Length');
    return new Response(toLoopback(await reply.text()) || null, reply);
  }
  const answer = (request: Request) => around(request, () => imitate(request));
  server.on('request', getRequestListener(answer, { overrideGlobalObjects: false }));

  return {
    /** The entry under `connections` that reaches it. */
    connection: {
      id: sandbox.connectionId,
      provider: id,
      ...JSON.parse(toLoopback(JSON.stringify(sandbox.settings))),
    },
    stop: () => stopServer(server),
  };
}
