import type { Parent } from '#core/api/kinds.ts';
import type { JsonObject } from '#core/json.ts';
import { strings } from '../../kit/facts.ts';
import type { SpotClient } from '../client.ts';
import { textAt } from '../wire.ts';
import type { Flavour } from './flavour.ts';

export interface Clusters {
  list(): Promise<Parent[]>;
  /** The cluster as Spot holds it, at most a few seconds old. */
  get(id: string): Promise<JsonObject>;
  /** The instance types that Spot finds for some filters. It saves nothing. Not served for AKS. */
  simulate(id: string, filters: JsonObject): Promise<string[]>;
}

/** Hints and machine previews ask for the cluster again and again while someone types. */
const FRESH_MS = 15_000;

export function clustersOf(client: SpotClient, { base, location }: Flavour): Clusters {
  const recent = new Map<string, { cluster: JsonObject; at: number }>();
  return {
    async list() {
      return (await client.list([...base, 'cluster'])).flatMap((cluster) => {
        const id = textAt(cluster, '/id');
        return id ? [{ id, name: textAt(cluster, '/name') ?? id, detail: textAt(cluster, location) }] : [];
      });
    },
    async get(id) {
      const known = recent.get(id);
      if (known && Date.now() - known.at < FRESH_MS) return known.cluster;
      const cluster = await client.get([...base, 'cluster', id]);
      recent.set(id, { cluster, at: Date.now() });
      return cluster;
    },
    async simulate(id, filters) {
      const path = [...base, 'cluster', id, 'instanceTypeFiltersSimulation'];
      return strings((await client.ask(path, { body: { filters } })).filteredInstanceTypes);
    },
  };
}
