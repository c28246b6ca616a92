import type { Json } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import type { State as CloudfleetState } from '#providers/cloudfleet/sandbox/state.ts';
import type { Provider } from '#providers/provider.ts';
import { spot } from '#providers/spot/index.ts';
import type { State as SpotState } from '#providers/spot/sandbox/state.ts';

export const TEAMS = ['web', 'batch', 'search', 'billing', 'ingest'];

export interface Shape {
  perCluster?: number;
  /** Every so many resources, one runs a node. Without it none does. */
  nodeEvery?: number;
}

/** An imitation's state of any size. Each resource is one of the sandbox's, with a name, a limit and times of its own. */
export interface Model {
  provider: Provider;
  kind: string;
  /** Where a resource has its limit. */
  limit: string;
  /** A value that some resources of every cluster have. */
  commonValue: string;
  clusterId(number: number): string;
  stateOf(size: number, shape?: Shape): Json;
}

const times = <Item>(length: number, make: (number: number) => Item): Item[] =>
  Array.from({ length }, (_, number) => make(number));
const nameOf = (number: number): string => `${TEAMS[number % TEAMS.length]}-${number}`;
const limitOf = (number: number): number => 100 + (number % 797);
const timesOf = (number: number) => ({
  createdAt: new Date(Date.UTC(2025, 0) + number * 1000).toISOString(),
  updatedAt: new Date(Date.UTC(2025, 6) + ((number * 7919) % 100_003) * 1000).toISOString(),
});

export const fleets: Model = {
  provider: cloudfleet,
  kind: 'fleet',
  limit: '/limits/cpu',
  commonValue: 'm7g',
  clusterId: (number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`,
  stateOf(size, { perCluster = 50, nodeEvery = NaN } = {}): CloudfleetState {
    const seeded = cloudfleet.sandbox.seed() as CloudfleetState;
    const models = seeded.clusters.flatMap((cluster) => cluster.fleets);
    const [node] = models.flatMap(({ nodes }) => nodes);
    function fleet(number: number) {
      const model = models[number % models.length]!;
      return {
        ...model,
        ...timesOf(number),
        id: nameOf(number),
        body: setAt(model.body, fleets.limit, limitOf(number)),
        nodes: number % nodeEvery === 0 ? [{ ...node!, name: `node-${number}` }] : [],
      };
    }
    return {
      clusters: times(size / perCluster, (number) => ({
        ...seeded.clusters[0]!,
        id: fleets.clusterId(number),
        name: `cluster-${number}`,
        fleets: times(perCluster, (index) => fleet(number * perCluster + index)),
      })),
    };
  },
};

/** They inherit from clusters that are resources too, have rolls to ask about, and each has a tag of its own. */
export const virtualNodeGroups: Model = {
  provider: spot,
  kind: 'aks-vng',
  limit: '/nodeCountLimits/maxCount',
  commonValue: 'AzureLinux',
  clusterId: (number) => `o-${number}`,
  stateOf(size, { perCluster = 50, nodeEvery = NaN } = {}): SpotState {
    const seeded = spot.sandbox.seed() as SpotState;
    const cluster = seeded.clusters.find(({ kind }) => kind === 'aks-vng')!;
    const models = seeded.groups.filter(({ item }) => item.oceanId === cluster.item.id);
    const [machine] = models.flatMap(({ machines }) => machines);
    return {
      clusters: times(size / perCluster, (number) => ({
        ...cluster,
        item: { ...cluster.item, id: virtualNodeGroups.clusterId(number), name: `cluster-${number}` },
      })),
      groups: times(size, (number) => {
        const { kind, item } = models[number % models.length]!;
        const oceanId = virtualNodeGroups.clusterId(Math.floor(number / perCluster));
        const named = { ...item, ...timesOf(number), id: `vng-${number}`, name: nameOf(number), oceanId };
        const tagged = setAt(named, '/tags/ticket', `OPS-${number}`);
        return {
          kind,
          item: setAt(tagged, virtualNodeGroups.limit, limitOf(number)),
          machines: number % nodeEvery === 0 ? [{ ...machine!, id: `node-${number}` }] : [],
        };
      }),
      rolls: [],
    };
  },
};
