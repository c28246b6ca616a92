import { NO_PARENT } from '#core/address.ts';
import type { KindSummary } from '#core/api/kinds.ts';
import { ProviderError } from '../kit/errors.ts';
import { inBatches } from '../kit/in-batches.ts';
import type { Kind, Stored } from '../provider.ts';
import { createAccess } from './access.ts';
import { idOf, pathOf, type ResourceType } from './client/discovery.ts';
import { AS_TABLE, rowsOf, WITH_OBJECTS, type Row } from './client/table.ts';
import type { Cluster } from './cluster.ts';
import { createDescriber } from './describe.ts';
import { createInventory } from './inventory.ts';
import { machinesOf } from './machines.ts';
import { overlayFor } from './overlays/index.ts';
import { textAt } from '../kit/read.ts';
import { toStored } from './stored.ts';
import { createWrites } from './writes.ts';

export function createKind(
  cluster: Cluster,
  type: ResourceType,
  summary: KindSummary,
): Kind & { close(): void } {
  const { api, confinedTo } = cluster;
  const overlay = overlayFor(idOf(type));
  const access = createAccess(api, type);
  const inventory = createInventory(cluster, type);
  cluster.inventories.set(idOf(type), inventory);
  const offer = overlay?.offer?.bind(overlay, cluster);
  const describe = createDescriber(cluster, type, overlay);

  function namespaceOf(parent: string): string | undefined {
    const fits = type.namespaced
      ? parent !== NO_PARENT && (confinedTo?.includes(parent) ?? true)
      : parent === NO_PARENT;
    if (fits) return type.namespaced ? parent : undefined;
    const message = type.namespaced
      ? `This connection has no namespace "${parent}".`
      : `${summary.pluralTitle} are not in a namespace.`;
    throw new ProviderError('not-found', message);
  }

  async function present(row: Row, name?: string): Promise<Stored> {
    const stored = toStored(row, type, overlay, api.transport.server);
    const namespace = textAt(row.object, '/metadata/namespace');
    const denied = await access(['update', 'delete'], { namespace, name });
    return { ...stored, denied: { ...denied, ...stored.denied } };
  }

  // A role can name single resources. That is asked about on reading one, not for each row of a list.
  const listAll = async (): Promise<Stored[]> => inBatches(await inventory.all(), present);

  return {
    summary,
    parents: async () =>
      type.namespaced ? cluster.namespaces() : [{ id: NO_PARENT, name: summary.pluralTitle }],
    async describe(parent) {
      const namespace = parent === undefined ? undefined : namespaceOf(parent);
      // Without a namespace, the question would be whether it may create in every one.
      const isAskable = !type.namespaced || namespace !== undefined;
      const [form, denied] = await Promise.all([
        describe(parent),
        isAskable ? access(['create'], { namespace }) : {},
      ]);
      const refusal = overlay?.managedElsewhere?.(api.transport.server);
      return { ...form, denied: refusal ? { create: refusal.message } : denied };
    },
    listAll,
    async list(parent) {
      namespaceOf(parent);
      return (await listAll()).filter((stored) => stored.parent === parent);
    },
    watch: (onChange) => inventory.watch(onChange),
    async read(parent, id) {
      // The server cannot hold such a name, and would answer 400 or take it for a subresource.
      if (/[/%]/.test(id)) throw new ProviderError('not-found', `There is no ${type.kind} named "${id}".`);
      const [row] = rowsOf(await api.get([...pathOf(type, namespaceOf(parent)), id], WITH_OBJECTS, AS_TABLE));
      if (!row)
        throw new ProviderError('bad-reply', `The cluster's reply does not hold the ${type.kind} ${id}.`);
      return present(row, id);
    },
    ...createWrites({ cluster, type, overlay, namespaceOf, onWritten: () => inventory.written() }),
    ...(overlay?.nodes && {
      nodes: overlay.nodes.bind(overlay, cluster),
      nodeSource: () => overlay.nodeSource ?? (cluster.nodes.isWatched ? 'watch' : 'cluster-list'),
    }),
    ...(overlay?.pace && { pace: overlay.pace.bind(overlay, cluster) }),
    offer: offer && ((_parent, document, stored) => offer(document, stored)),
    rollout: overlay?.rollout?.bind(overlay, cluster),
    activity: overlay?.activity?.bind(overlay, cluster),
    machines: machinesOf(cluster, idOf(type)),
    close: () => inventory.close(),
  };
}
