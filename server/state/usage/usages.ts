import type { Usage } from '#core/api/usage.ts';
import { priceNodes, runningOf, type OfferFinder, type PricedNode } from '#core/machines/cost.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import type { Kind, Provider } from '#providers/provider.ts';
import { groupInSlices, inSlices } from '#server/base/in-slices.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Connections } from '../connections/connections.ts';
import type { IndexedResource } from '../estate/indexed-resource.ts';
import { NodePoller, type NodeReading } from './node-poller.ts';

const MAX_WAIT_MS = 2000;
const SHORT_WAIT_MS = 250;

export interface ResourceUsage {
  indexed: IndexedResource;
  provider: Provider;
  /** A node's name is unique only within its cluster. */
  cluster: string;
  /** These two are absent while the nodes are being read for the first time. */
  usage?: Usage;
  kind?: Kind;
  nodes: PricedNode[];
}

type Priced = Pick<ResourceUsage, 'usage' | 'kind' | 'nodes'>;

const NOT_READ: Priced = { nodes: [] };

interface Sources {
  connections: Connections;
  catalog: Pick<Catalog, 'offerFinder'>;
  clusterOf(indexed: IndexedResource): string;
}

/** What runs under each resource, and what it costs. It checks no access: pass only what the caller may read. */
export class Usages {
  readonly #sources: Sources;
  readonly #pollers = new Map<string, NodePoller>();
  /** The same array gives the same arrays for each connection, which the pollers recognise by identity. */
  readonly #byConnection = new WeakMap<IndexedResource[], Map<string, IndexedResource[]>>();
  #revision = 0;
  #prices: { findOffer: OfferFinder; of: WeakMap<NodeReading, Priced> } | undefined;

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  /** For totals. It waits a little for nodes that are still being read. */
  async of(resources: IndexedResource[], maxWaitMs = MAX_WAIT_MS): Promise<ResourceUsage[]> {
    await this.#refresh(resources, maxWaitMs, true);
    const { connections } = this.#sources;
    const usages: ResourceUsage[] = [];
    await inSlices(resources, (indexed) => {
      const connection = connections.find(indexed.address.connection);
      // A reload may have taken it away meanwhile.
      if (!connection) return;
      const { usage, kind, nodes } = this.#priced(indexed);
      usages.push({
        indexed,
        provider: connection.provider,
        cluster: this.#sources.clusterOf(indexed),
        usage,
        kind,
        nodes,
      });
    });
    return usages;
  }

  /** A cache key: it changes whenever a reading or a price does. */
  async basis(): Promise<unknown[]> {
    const findOffer = await this.#sources.catalog.offerFinder();
    return [findOffer, this.#revision];
  }

  /**
   * Keeps these resources' nodes fresh, as for a list before `known`. It waits only a moment, and only for resources that
   * nobody was looking at. Asking again with the same array costs nothing.
   */
  look(resources: IndexedResource[]): Promise<void> {
    return this.#refresh(resources, SHORT_WAIT_MS, false);
  }

  /** The last reading. It asks no provider. */
  known(indexed: IndexedResource): Usage | undefined {
    return this.#priced(indexed).usage;
  }

  forget(connection: string): void {
    this.#pollers.get(connection)?.close();
    this.#pollers.delete(connection);
    this.#revision++;
  }

  close(): void {
    for (const connection of this.#pollers.keys()) this.forget(connection);
  }

  async #refresh(resources: IndexedResource[], maxWaitMs: number, waitsForAll: boolean): Promise<void> {
    const { connections, catalog } = this.#sources;
    for (const [id, { connection }] of this.#pollers) {
      if (!connections.has(id) || connections.get(id).adapter !== connection.adapter) this.forget(id);
    }
    const parts =
      this.#byConnection.get(resources) ??
      (await groupInSlices(resources, ({ address }) => address.connection));
    this.#byConnection.set(resources, parts);
    const awaited: Promise<void>[] = [];
    await inSlices(parts, async ([id, own]) => {
      if (!connections.has(id)) return;
      const poller = this.#pollers.get(id) ?? new NodePoller(connections.get(id), () => this.#revision++);
      this.#pollers.set(id, poller);
      const hasNewcomers = await poller.want(own);
      const polled = poller.poll();
      if (hasNewcomers || (waitsForAll && poller.lacksSomeOf(own))) awaited.push(polled);
    });
    if (awaited.length > 0) await waitAtMost(maxWaitMs, Promise.all(awaited));
    const findOffer = await catalog.offerFinder();
    if (this.#prices?.findOffer !== findOffer) this.#prices = { findOffer, of: new WeakMap() };
  }

  #priced(indexed: IndexedResource): Priced {
    const reading = this.#pollers.get(indexed.address.connection)?.reading(indexed);
    if (!reading || !this.#prices) return NOT_READ;
    const known = this.#prices.of.get(reading);
    if (known) return known;
    const priced = price(reading, this.#prices.findOffer);
    this.#prices.of.set(reading, priced);
    return priced;
  }
}

function price(
  { items, region, vcpuLimit, nodeLimit, unavailable, kind }: NodeReading,
  findOffer: OfferFinder,
): Priced {
  const nodes = priceNodes(items, findOffer, region);
  const unreported = kind && !kind.nodes ? true : undefined;
  const { spotNodes, vcpus, monthly, unpricedNodes, estimatedNodes } = runningOf(nodes);
  // Written out, since a spread makes an object twice the size, and there is one for each resource.
  const usage = {
    nodes: nodes.length,
    spotNodes,
    vcpus,
    monthly,
    unpricedNodes,
    estimatedNodes,
    vcpuLimit,
    nodeLimit,
    unavailable,
    unreported,
  };
  return { kind, nodes, usage };
}
