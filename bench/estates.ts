import type { Json } from '#core/json.ts';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import type { State as CloudfleetState } from '#providers/cloudfleet/sandbox/state.ts';
import type { Provider } from '#providers/provider.ts';
import { spot } from '#providers/spot/index.ts';
import type { State as SpotState } from '#providers/spot/sandbox/state.ts';

export const TEAMS = ['web', 'batch', 'search', 'billing', 'ingest'];
const PER_CLUSTER = 50;

/** An imitation's state of any size, made of copies of the sandbox's own resources. */
export interface Model {
  provider: Provider;
  stateOf(size: number): Json;
}

const times = <Item>(length: number, make: (number: number) => Item): Item[] =>
  Array.from({ length }, (_, number) => make(number));
const nameOf = (number: number): string => `${TEAMS[number % TEAMS.length]}-${number}`;

export const fleets: Model = {
  provider: cloudfleet,
  stateOf(size): CloudfleetState {
    const seeded = cloudfleet.sandbox.seed() as CloudfleetState;
    const models = seeded.clusters.flatMap((cluster) => cluster.fleets);
    const fleet = (number: number) => ({ ...models[number % models.length]!, id: nameOf(number), nodes: [] });
    return {
      clusters: times(size / PER_CLUSTER, (number) => ({
        ...seeded.clusters[0]!,
        id: `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`,
        name: `cluster-${number}`,
        fleets: times(PER_CLUSTER, (index) => fleet(number * PER_CLUSTER + index)),
      })),
    };
  },
};

/** They are larger than fleets, and have rolls to ask about. */
export const virtualNodeGroups: Model = {
  provider: spot,
  stateOf(size): SpotState {
    const seeded = spot.sandbox.seed() as SpotState;
    const cluster = seeded.clusters.find(({ kind }) => kind === 'aks-vng')!;
    const models = seeded.groups.filter(({ item }) => item.oceanId === cluster.item.id);
    return {
      clusters: times(size / PER_CLUSTER, (number) => ({
        ...cluster,
        item: { ...cluster.item, id: `o-${number}`, name: `cluster-${number}` },
      })),
      groups: times(size, (number) => {
        const { kind, item } = models[number % models.length]!;
        const oceanId = `o-${Math.floor(number / PER_CLUSTER)}`;
        return { kind, item: { ...item, id: `vng-${number}`, name: nameOf(number), oceanId }, machines: [] };
      }),
      rolls: [],
    };
  },
};
