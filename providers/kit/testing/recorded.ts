import type { ProviderRequest } from '#core/api/writes.ts';
import type { Provider } from '../../provider.ts';
import { memoryStore, sandboxFetch } from '../imitation.ts';

/** The real adapter on a fresh sandbox, with every request that it sends. */
export function recordedSandbox(provider: Provider) {
  const store = memoryStore(provider.sandbox);
  const answer = sandboxFetch(provider.sandbox, store);
  const requests: ProviderRequest[] = [];
  const recording: typeof fetch = (input, init) => {
    const { method, url } = new Request(input, init);
    requests.push({ method, url, ...(typeof init?.body === 'string' && { body: JSON.parse(init.body) }) });
    return answer(input, init);
  };
  const connection = provider.connect(provider.sandbox.settings, { directory: '.', fetch: recording });
  const kind = async (id: string) => (await connection.kinds()).find(({ summary }) => summary.id === id)!;
  return { connection, kind, requests, store, fetch: recording };
}
