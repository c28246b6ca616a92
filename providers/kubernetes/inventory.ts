import { isFailure } from '../kit/errors.ts';
import type { Api } from './client/api.ts';
import { pathOf, type ResourceType } from './client/discovery.ts';
import { mirror, type Mirror } from './client/mirror.ts';
import { listRows, type Row } from './client/table.ts';

/** The objects of one kind: from a watch while somebody listens, otherwise from the server. */
export interface Inventory {
  all(): Promise<Row[]>;
  watch(onChange: () => void): () => void;
  /** Call after a write, which the watch may not have reported yet. */
  written(): void;
  close(): void;
}

const WATCH_LAG_MS = 2000;

export function createInventory(
  { api, confinedTo }: { api: Api; confinedTo?: string[] },
  type: ResourceType,
): Inventory {
  const listeners = new Set<() => void>();
  const mirrors = new Map<string | undefined, Mirror>();
  // Undefined stands for the whole cluster.
  const scopes = (type.namespaced && confinedTo) || [undefined];
  let trustedFrom = 0;

  function startWatching(namespace: string | undefined): void {
    if (listeners.size === 0 || mirrors.has(namespace)) return;
    const tell = (): void => listeners.forEach((listener) => listener());
    mirrors.set(namespace, mirror(api, pathOf(type, namespace), tell));
  }

  async function rowsIn(namespace: string | undefined): Promise<Row[]> {
    const mirrored = performance.now() >= trustedFrom ? mirrors.get(namespace)?.rows() : undefined;
    if (mirrored) return mirrored;
    try {
      const { rows } = await listRows(api, pathOf(type, namespace));
      startWatching(namespace);
      return rows;
    } catch (error) {
      // An account that is bound to one namespace may not list across the cluster.
      const home = type.namespaced && namespace === undefined && api.transport.namespace;
      if (home && isFailure(error, 'forbidden')) return rowsIn(home);
      throw error;
    }
  }

  function close(): void {
    listeners.clear();
    for (const running of mirrors.values()) running.stop();
    mirrors.clear();
  }

  return {
    all: async () => (await Promise.all(scopes.map(rowsIn))).flat(),
    watch(onChange) {
      listeners.add(onChange);
      scopes.forEach(startWatching);
      return () => {
        listeners.delete(onChange);
        if (listeners.size === 0) close();
      };
    },
    written() {
      trustedFrom = performance.now() + WATCH_LAG_MS;
    },
    close,
  };
}
