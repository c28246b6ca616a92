import { getResponse } from 'msw';
import type { Connection, Provider, Sandbox, SandboxStore } from '../provider.ts';

/** A `fetch` that the sandbox's handlers answer. It never reaches the network. */
export function sandboxFetch(sandbox: Sandbox<unknown>, store: SandboxStore): typeof fetch {
  const handlers = sandbox.handlers(store);
  return async (input, init) => {
    const request = new Request(input, init);
    const response = await Promise.race([getResponse(handlers, request), rejectOnAbort(request.signal)]);
    return response ?? new Response('404 page not found', { status: 404 });
  };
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
export function connectToSandbox(provider: Provider, store = memoryStore(provider.sandbox)): Connection {
  return provider.connect(provider.sandbox.settings, {
    fetch: sandboxFetch(provider.sandbox, store),
    directory: '.',
  });
}
