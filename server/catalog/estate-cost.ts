import type { ProviderCost } from '#core/api/machines.ts';
import { groupBy } from '#core/machines/collections.ts';
import { addCosts, costOfNodes } from '#core/machines/cost.ts';
import { canRead, type Caller } from '../auth/caller.ts';
import { lookAtEstate } from '../resources/visible.ts';
import type { Services } from '../services.ts';

/** A sum goes through the whole estate, so callers with the same scopes share one for this long. */
const SHARED_MS = 1000;

/** What the nodes of everything that the caller may read cost, by provider. */
export function estateCost(services: Services, caller: Caller): Promise<ProviderCost[]> {
  const scopes = JSON.stringify(caller.grants.map(({ scope }) => scope));
  return services.estate.shared.ask(scopes, 'costs', () => addUp(services, caller), SHARED_MS);
}

async function addUp(services: Services, caller: Caller): Promise<ProviderCost[]> {
  const { connections, estate, census, catalog } = services;
  await lookAtEstate(services, caller);
  const { entries } = estate.listing.page({ limit: Infinity }, (address) => canRead(caller, address));
  const entriesOf = groupBy(entries, ({ address }) => address.connection);
  const byConnection = connections.all.map(async ({ id, adapter, provider }) => {
    const listed = entriesOf.get(id);
    if (!listed) return [];
    // A connection that is down has no kinds to ask; the overview already says that it is down.
    const kinds = await adapter.kinds().catch(() => []);
    return listed.flatMap((entry) => {
      const kind = kinds.find(({ summary }) => summary.id === entry.address.kind);
      // A node class or configuration shares its nodes with the kind that chooses machines: count them once.
      return kind?.machines && kind.nodes ? [{ entry, kind, provider }] : [];
    });
  });
  const resources = (await Promise.all(byConnection)).flat();
  const [counts, findOffer] = await Promise.all([census.of(resources), catalog.offerFinder()]);
  const counted = resources.map(({ provider }, index) => ({ provider, count: counts[index] }));
  return [...groupBy(counted, ({ provider }) => provider)].map(([provider, members]) => {
    const finished = members.flatMap(({ count }) => count ?? []);
    const read = finished.filter(({ unavailable }) => unavailable === undefined);
    return {
      provider: provider.id,
      providerTitle: provider.title,
      ...addCosts(read.map(({ items, region }) => costOfNodes(items, findOffer, region))),
      unread: finished.length - read.length,
      pending: members.length - finished.length,
    };
  });
}
