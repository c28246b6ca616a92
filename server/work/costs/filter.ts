import type { Address } from '#core/address.ts';
import { hasLabelTexts } from '#core/labels.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { filterInSlices } from '#server/base/in-slices.ts';
import type { Placement } from '#server/state/clusters/clusters.ts';
import { estateUsage, type EstateUsage } from '../reads/estate-usage.ts';
import type { ReadSources, UsageReadSources } from '../read-sources.ts';

export interface CostFilter {
  cluster?: string;
  /** Each is `KEY=VALUE`. */
  label?: string[];
  provider?: string;
}

export function isSelected(
  { connections, estate }: ReadSources,
  filter: CostFilter,
  address: Address,
  placementOf = (): Placement => estate.clusters.of(address),
): boolean {
  const { cluster, label = [], provider } = filter;
  if (provider !== undefined && connections.find(address.connection)?.provider.id !== provider) return false;
  if (cluster === undefined && label.length === 0) return true;
  const placement = placementOf();
  return placement.cluster === (cluster ?? placement.cluster) && hasLabelTexts(placement.labels, label);
}

/** What runs in the part of the caller's estate that the filter selects. */
export async function selectUsage(
  sources: UsageReadSources,
  caller: Caller,
  filter: CostFilter,
): Promise<EstateUsage> {
  const { usages, incomplete, refreshedAt } = await estateUsage(sources, caller);
  // A connection that could not be read may hold any cluster, so no filter rules it out.
  const selected = await filterInSlices(usages, ({ indexed }) =>
    isSelected(sources, filter, indexed.address, () => sources.estate.clusters.ofIndexed(indexed)),
  );
  return { usages: selected, incomplete, refreshedAt };
}
