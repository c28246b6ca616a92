import { getResponse, HttpHandler, type RequestHandler } from 'msw';
import { isObject, type JsonObject } from '#core/json.ts';
import type { Connection, Provider, Sandbox, SandboxStore } from '../provider.ts';
import type { CallListener } from './http.ts';

/** A `fetch` that the sandbox's handlers answer. It never reaches the network. */
export function sandboxFetch(sandbox: Pick<Sandbox<unknown>, 'handlers'>, store: SandboxStore): typeof fetch {
  const routes = sandbox.handlers(store).map((handler) => ({ handler, start: fixedStart(handler) }));
  return async (input, init) => {
    const request = new Request(input, init);
    // msw compiles the path of every handler that it tries, at every call.
    const handlers = routes
      .filter(({ start }) => request.url.startsWith(start))
      .map(({ handler }) => handler);
    const response = await Promise.race([getResponse(handlers, request), rejectOnAbort(request.signal)]);
    return response ?? new Response('404 page not found', { status: 404 });
  };
}

/** A handler's address up to its first parameter. */
function fixedStart(handler: RequestHandler): string {
  const path = handler instanceof HttpHandler ? handler.info.path : undefined;
  return (typeof path === 'string' && /^https?:\/\/[\w./-]*/.exec(path)?.[0].replace(/\/$/, '')) || '';
}

function rejectOnAbort(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
  });
}

export function memoryStore(sandbox: Sandbox<unknown>): SandboxStore {
  const state = sandbox.seed();
  return { state: () => state, save: () => {} };
}

/** The provider's real adapter, talking to its imitation. */
export function connectToSandbox(
  provider: Provider,
  store = memoryStore(provider.sandbox),
  onCall?: CallListener,
): Connection {
  return provider.connect(provider.sandbox.settings, {
    fetch: sandboxFetch(provider.sandbox, store),
    onCall,
    directory: '.',
  });
}

export const hoursAgo = (hours: number): string => new Date(Date.now() - hours * 3_600_000).toISOString();

/** A request's body, or undefined when it is not a JSON object. */
export async function objectIn(request: Request): Promise<JsonObject | undefined> {
  const body: unknown = await request.json().catch(() => undefined);
  return isObject(body) ? body : undefined;
}

/** What a proxy in front of a provider sends when the provider is down. */
export function proxyError(status: number, title: string): Response {
  const page = `<html><head><title>${status} ${title}</title></head><body><h1>${title}</h1></body></html>`;
  return new Response(page, { status, headers: { 'Content-Type': 'text/html' } });
}

/** One page of a list, and the cursor of the next; that is empty at the end. */
export function pageOf<Item>(
  all: Item[],
  cursor: string | null,
  limit: number,
): { items: Item[]; next: string } {
  const start = Number(cursor ?? 0);
  return {
    items: all.slice(start, start + limit),
    next: start + limit < all.length ? `${start + limit}` : '',
  };
}
