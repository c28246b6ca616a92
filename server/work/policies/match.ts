import type { Address, Place } from '#core/address.ts';
import { hasLabels } from '#core/labels.ts';
import { covers, touches, type Scope } from '#server/base/access/scopes.ts';
import type { Policy } from '#server/base/config/policies.ts';
import type { Config } from '#server/base/config/schema.ts';
import type { Placement } from '#server/state/clusters/clusters.ts';
import { placesUnder } from '#server/state/connections/parents.ts';
import type { ReadSources } from '../read-sources.ts';

export interface PolicySources extends ReadSources {
  /** A reload changes it in place. */
  config: Pick<Config, 'policies'>;
}

/** Where a resource is. With `unknown`, which says why, its cluster and labels may be others. */
export interface PolicyPlacement extends Placement {
  unknown?: string;
}

export async function placementOf(
  { estate }: ReadSources,
  target: Place | Address,
): Promise<PolicyPlacement> {
  await estate.look([target.connection]);
  return { ...estate.clusters.of(target), unknown: estate.clusters.doubtAbout(target) };
}

/** Those that match something at the target, whatever its labels turn out to be. */
export function policiesAt(
  { config, connections }: Pick<PolicySources, 'config' | 'connections'>,
  target: Place | Address,
): Policy[] {
  // A write to a parent reaches its children, so it must not be a way round a policy on all that is under it.
  const under = placesUnder(connections, target);
  const matches = (scope: Scope): boolean =>
    touches(scope, target) || under.some((place) => covers(scope, place));
  return config.policies.filter(
    ({ match: { kinds, scopes } }) =>
      (kinds?.includes(target.kind) ?? true) && (scopes?.some(matches) ?? true),
  );
}

/** Labels that cannot be known match every policy: an outage must not open a way round one. */
export const matchesLabels = (
  { match }: Policy,
  { labels, unknown }: Omit<PolicyPlacement, 'cluster'>,
): boolean => unknown !== undefined || hasLabels(labels, match.labels);

/** Whether a write at this place can meet a policy. Its resources may each be in another cluster. */
export function hasPolicies(sources: PolicySources, place: Place): boolean {
  const { estate } = sources;
  const targets = [place, ...estate.list(place).map(({ id }) => ({ ...place, id }))];
  return targets.some((target) =>
    policiesAt(sources, target).some((policy) =>
      matchesLabels(policy, { ...estate.clusters.of(target), unknown: estate.clusters.doubtAbout(target) }),
    ),
  );
}
