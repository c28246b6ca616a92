import { hash } from 'node:crypto';
import { addressPath, type Address, type Place } from '#core/address.ts';
import type { Node } from '#core/api/resources.ts';
import { canonical, type JsonObject } from '#core/json.ts';
import type { Outcome } from '#core/machines/outcome.ts';
import { PoolFit } from '#core/scheduling/fit.ts';
import type { NodeOffer } from '#core/scheduling/offer.ts';
import { ZONE, type DaemonSet, type NodeFacts, type Resources } from '#core/scheduling/pods.ts';
import { sumResources } from '#core/scheduling/size.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Kind, PodSource, Stored } from '#providers/provider.ts';
import { touches } from '#server/base/access/scopes.ts';
import type { Catalog } from '#server/state/catalog/catalog.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import type { ReadSources } from '../read-sources.ts';

/** Matching may ask the provider, and the same pools are tried for every plan and every pod. */
const MATCHES_FRESH_MS = 60_000;
const MOST_MATCHES_KEPT = 500;

/** A Kubernetes connection, and the name of the cluster that it serves. */
export interface PodCluster {
  name: string;
  connection: string;
  pods: PodSource;
}

/** What all the pools of a cluster are judged with. */
export interface ClusterFacts {
  daemonSets: DaemonSet[];
  factsOf: (node: string) => NodeFacts | undefined;
}

/** A pool, ready to be judged under any document. */
export interface OpenPool {
  address: Address;
  name: string;
  nodes: Node[];
  /** Why its nodes could not be read. */
  unavailable?: string;
  fitOf(document: JsonObject): Promise<PoolFit>;
}

const CLOSED_BY_STATE: Partial<Record<Stored['status']['state'], string>> = {
  failing: 'it is not ready',
  deleting: 'it is being deleted',
};

export const closedReason = ({ status }: Stored): string | undefined => CLOSED_BY_STATE[status.state];

function foreignLabelsOf(offer: NodeOffer, nodes: Node[]): Set<string> {
  const keys = new Set(offer.isExact ? [] : nodes.flatMap(({ labels }) => Object.keys(labels)));
  for (const key of [ZONE, ...offer.labels.map((label) => label.key)]) keys.delete(key);
  return keys;
}

/** Finds a cluster's pods and pools, and turns a pool into what the fit needs. */
export class Pools {
  readonly #sources: ReadSources & { catalog: Catalog };
  readonly #matches = new Map<string, { until: number; outcome: Outcome | undefined }>();

  constructor(sources: ReadSources & { catalog: Catalog }) {
    this.#sources = sources;
  }

  /** The Kubernetes connections in which a resource's nodes may run. */
  clustersOf(target: Place | Address): PodCluster[] {
    const { connections, estate } = this.#sources;
    const { cluster: name } = estate.clusters.of(target);
    const own = connections.find(target.connection)?.adapter.pods;
    if (own) return [{ name, connection: target.connection, pods: own }];
    return this.#connectionsOf(name).flatMap((connection) => {
      const pods = connections.find(connection)?.adapter.pods;
      const serves = estate.clusters.find(name)?.parts.some((part) => part.connection === connection);
      return pods && serves ? { name, connection, pods } : [];
    });
  }

  /** Whether a resource's nodes would join this cluster. Another Kubernetes connection's never do. */
  serves(cluster: PodCluster, target: Place | Address): boolean {
    return this.clustersOf(target).some(({ connection }) => connection === cluster.connection);
  }

  /** The resources that start nodes in a cluster, and whether some could not be read. */
  async indexedIn(cluster: PodCluster): Promise<{ pools: [Kind, IndexedResource][]; isComplete: boolean }> {
    const { connections, estate } = this.#sources;
    const scopes = estate.clusters.find(cluster.name)?.scopes ?? [];
    const indexes = await estate.look([
      ...new Set([cluster.connection, ...this.#connectionsOf(cluster.name)]),
    ]);
    const pools: [Kind, IndexedResource][] = [];
    let isComplete = true;
    for (const index of indexes) {
      const kinds = await connections
        .get(index.id)
        .adapter.kinds()
        .catch(() => []);
      const offering = kinds.filter((kind) => kind.offer !== undefined);
      const failures = index
        .errors()
        .filter((error) => scopes.some((scope) => touches(scope, error)))
        .filter(({ kind }) => kind === undefined || offering.some(({ summary }) => summary.id === kind));
      isComplete &&= index.checkedAt !== undefined && failures.length === 0;
      for (const kind of offering) {
        const { resources } = estate.listing.select({ connection: index.id, kind: kind.summary.id });
        for (const indexed of resources)
          if (this.serves(cluster, indexed.address)) pools.push([kind, indexed]);
      }
    }
    return { pools, isComplete };
  }

  /** Without `stored`, a pool that is yet to be created. `closed` overrules what its offer says. */
  async open(
    kind: Kind,
    address: Address,
    stored: Stored | undefined,
    around: ClusterFacts,
    closed?: string,
  ): Promise<OpenPool> {
    const offerOf = (document: JsonObject): Promise<NodeOffer> =>
      kind.offer?.(address.parent, document, stored?.document) ??
      Promise.reject(new ProviderError('not-found', 'This kind starts no nodes for pods.'));
    const { items: nodes, unavailable } = (stored && (await kind.nodes?.(stored))) ?? { items: [] };
    const capacityOf = ({ name, vcpus = 0 }: Node): Resources => ({
      cpu: vcpus,
      ...around.factsOf(name)?.capacity,
      nodes: 1,
    });
    const running = {
      daemonSets: around.daemonSets,
      used: sumResources(nodes.map(capacityOf)),
      runningTypes: new Set(nodes.flatMap(({ type }) => type ?? [])),
      foreignLabels: stored ? foreignLabelsOf(await offerOf(stored.document), nodes) : new Set<string>(),
    };
    const fitOf = async (document: JsonObject): Promise<PoolFit> => {
      const [offer, machines] = await Promise.all([offerOf(document), this.#match(kind, address, document)]);
      const doubts = [
        ...(offer.doubts ?? []),
        ...(unavailable === undefined ? [] : ["the room under the pool's limits"]),
      ];
      return new PoolFit({
        ...running,
        offer: { ...offer, doubts, closed: closed ?? offer.closed },
        machines,
      });
    };
    return { address, name: stored?.name ?? address.id, nodes, unavailable, fitOf };
  }

  #connectionsOf(name: string): string[] {
    const { connections, estate } = this.#sources;
    const scopes = estate.clusters.find(name)?.scopes ?? [];
    return connections.all
      .map(({ id }) => id)
      .filter((connection) => scopes.some((scope) => touches(scope, { connection })));
  }

  async #match(kind: Kind, address: Address, document: JsonObject): Promise<Outcome | undefined> {
    const key = `${addressPath(address)} ${hash('sha256', canonical(document))}`;
    const known = this.#matches.get(key);
    if (known && known.until > performance.now()) return known.outcome;
    const query = await kind.machines?.(address.parent, document);
    const outcome = query && (await this.#sources.catalog.evaluate(query));
    // Entries are in order of age.
    this.#matches.delete(key);
    for (const [oldest, { until }] of this.#matches) {
      if (until > performance.now() && this.#matches.size < MOST_MATCHES_KEPT) break;
      this.#matches.delete(oldest);
    }
    this.#matches.set(key, { until: performance.now() + MATCHES_FRESH_MS, outcome });
    return outcome;
  }
}
