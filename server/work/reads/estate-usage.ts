import type { Caller } from '#server/base/access/caller.ts';
import { listersOf, withoutRepeats } from '#server/state/usage/totals.ts';
import type { ResourceUsage } from '#server/state/usage/usages.ts';
import type { UsageReadSources } from '../read-sources.ts';
import { lookAtEstate, readableBy, scopeKeyOf, stalestRead, visibleErrors } from './visible.ts';

/** After any change the answer is computed from the whole estate, so callers with the same scopes share one answer for this long. */
const SHARED_MS = 1000;

const SUBJECT = 'usage';

export interface EstateUsage {
  /** Each node is under one resource only, so any groups of these add up to the whole. */
  usages: ResourceUsage[];
  /** Connections that could not be read in full, or not yet. Their nodes are left out, or counted as they last were. */
  incomplete: string[];
  refreshedAt: string | null;
}

/** What runs under everything that the caller may read. */
export function estateUsage(sources: UsageReadSources, caller: Caller): Promise<EstateUsage> {
  return sources.estate.shared.ask(SUBJECT, scopeKeyOf(caller), () => gather(sources, caller), SHARED_MS);
}

/** After a reset of the sandbox, nothing that was read of it holds. */
export function forgetUsage({ estate, usages }: UsageReadSources, connections: string[]): void {
  for (const connection of connections) usages.forget(connection);
  estate.shared.forget(SUBJECT);
}

async function gather(sources: UsageReadSources, caller: Caller): Promise<EstateUsage> {
  const indexes = await lookAtEstate(sources, caller);
  const incomplete = indexes.filter((index) => !index.checkedAt || visibleErrors(index, caller).length > 0);
  const refreshedAt = stalestRead(indexes);
  const listed = await listedUsage(sources, caller);
  const usages = await sources.estate.answers.ask(
    `distinct usage ${scopeKeyOf(caller)}`,
    [listed],
    async () => withoutRepeats(listed, await listersOf(listed)),
  );
  return { usages, incomplete: incomplete.map(({ id }) => id), refreshedAt };
}

/** Each resource that the caller may read, with all the nodes that it lists. It is the same list while nothing changes. */
export async function listedUsage(
  { estate, usages }: UsageReadSources,
  caller: Caller,
): Promise<ResourceUsage[]> {
  const basis = [...(await usages.basis()), estate.listing.revision, estate.clusters.revision];
  const { resources, listed } = await estate.answers.ask(`usage ${scopeKeyOf(caller)}`, basis, async () => {
    const visible = estate.listing.select({}, readableBy(caller)).resources;
    return { resources: visible, listed: await usages.of(visible) };
  });
  await usages.look(resources);
  return listed;
}
