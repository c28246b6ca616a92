import type { EstateCost } from '#core/api/machines.ts';
import { costOf } from '#core/machines/cost.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { filterInSlices, groupInSlices } from '#server/base/in-slices.ts';
import { gapsIn, nodesIn } from '#server/state/usage/totals.ts';
import { estateUsage } from '../reads/estate-usage.ts';
import type { UsageReadSources } from '../read-sources.ts';

/** What the nodes of everything that the caller may read cost, by provider. */
export async function estateCost(sources: UsageReadSources, caller: Caller): Promise<EstateCost> {
  const { usages, incomplete } = await estateUsage(sources, caller);
  const reporting = await groupInSlices(
    await filterInSlices(usages, ({ usage }) => !usage?.unreported),
    ({ provider }) => provider,
  );
  const providers = new Set(sources.connections.all.map(({ provider }) => provider));
  const items = [...providers].flatMap((provider) => {
    const own = reporting.get(provider);
    if (!own) return [];
    const { unread, pending } = gapsIn(own);
    const cost = costOf(nodesIn(own));
    return { provider: provider.id, providerTitle: provider.title, ...cost, unread, pending };
  });
  return { items, incomplete };
}
