import { canRead, type Caller } from '#server/base/access/caller.ts';
import { withoutRepeats } from '#server/state/usage/totals.ts';
import type { ResourceUsage } from '#server/state/usage/usages.ts';
import type { UsageReadSources } from './sources.ts';
import { lookAtEstate, visibleErrors } from './visible.ts';

/** This goes through the whole estate, so callers with the same scopes share one answer for this long. */
const SHARED_MS = 1000;

const SUBJECT = 'usage';

export interface EstateUsage {
  /** Each node is under one resource only, so any groups of these add up to the whole. */
  usages: ResourceUsage[];
  /** Connections that could not be read in full, or not yet. Their nodes are left out, or counted as they last were. */
  incomplete: string[];
}

/** What runs under everything that the caller may read. */
export function estateUsage(sources: UsageReadSources, caller: Caller): Promise<EstateUsage> {
  const scopes = JSON.stringify(caller.grants.map(({ scope }) => scope));
  return sources.estate.shared.ask(SUBJECT, scopes, () => gather(sources, caller), SHARED_MS);
}

/** After a reset of the sandbox, nothing that was read of it holds. */
export function forgetUsage({ estate, usages }: UsageReadSources, connections: string[]): void {
  for (const connection of connections) usages.forget(connection);
  estate.shared.forget(SUBJECT);
}

async function gather(sources: UsageReadSources, caller: Caller): Promise<EstateUsage> {
  const indexes = await lookAtEstate(sources, caller);
  const incomplete = indexes.filter((index) => !index.checkedAt || visibleErrors(index, caller).length > 0);
  const { resources } = sources.estate.listing.page({ limit: Infinity }, (address) =>
    canRead(caller, address),
  );
  return {
    usages: withoutRepeats(await sources.usages.of(resources)),
    incomplete: incomplete.map(({ id }) => id),
  };
}
