import { equal, type JsonObject } from '#core/json.ts';
import { cached } from '../../kit/cached.ts';
import { strings } from '../../kit/facts.ts';
import { identifiers } from '../../kit/identifiers.ts';
import type { IdentifiedParent } from '../../provider.ts';
import type { SpotClient } from '../client.ts';
import { textAt } from '../wire.ts';
import type { Flavour } from './flavour.ts';

export interface Clusters {
  list(): Promise<IdentifiedParent[]>;
  /** The cluster as the last list gave it: the same object for as long as it is unchanged. */
  listed(id: string): JsonObject | undefined;
  /** The cluster as Spot holds it, at most a few seconds old, and read since our last write. */
  get(id: string): Promise<JsonObject>;
  /** The instance types that Spot finds for some filters. It saves nothing. Not served for AKS. */
  simulate(id: string, filters: JsonObject): Promise<string[]>;
}

/** Hints and machine previews ask for the cluster again and again while someone types. */
const FRESH_MS = 15_000;

export function clustersOf(client: SpotClient, { base, location }: Flavour): Clusters {
  const recent = cached(FRESH_MS, (id) => client.get([...base, 'cluster', id]));
  let writes = 0;
  let listed = new Map<string | undefined, JsonObject>();
  return {
    listed: (id) => listed.get(id),
    async list() {
      const clusters = await client.list([...base, 'cluster']);
      listed = new Map(
        clusters.map((cluster) => {
          const id = textAt(cluster, '/id');
          const known = listed.get(id);
          return [id, known && equal(known, cluster) ? known : cluster];
        }),
      );
      return clusters.flatMap((cluster) => {
        const id = textAt(cluster, '/id');
        if (!id) return [];
        // `controllerClusterId` is chosen by its owner, and unique only in one account, so it proves nothing.
        return {
          id,
          name: textAt(cluster, '/name') ?? id,
          detail: textAt(cluster, location),
          identifiers: identifiers.issuedBy('ocean', id),
        };
      });
    },
    get(id) {
      if (writes !== client.writes()) recent.clear();
      writes = client.writes();
      return recent(id);
    },
    async simulate(id, filters) {
      const path = [...base, 'cluster', id, 'instanceTypeFiltersSimulation'];
      return strings((await client.ask(path, { body: { filters } })).filteredInstanceTypes);
    },
  };
}
