import type { Address, Place } from '#core/address.ts';
import { hasLabels, type Labels } from '#core/labels.ts';
import { touches } from '#server/base/access/scopes.ts';
import type { Policy } from '#server/base/config/policies.ts';
import type { Config } from '#server/base/config/schema.ts';
import type { ReadSources } from '../reads/sources.ts';

export interface PolicySources extends ReadSources {
  /** A reload changes it in place. */
  config: Pick<Config, 'policies'>;
}

/** Where a resource is. With `unknown`, which says why, its cluster and labels may be others. */
export interface Placement {
  cluster: string;
  labels: Labels;
  unknown?: string;
}

export async function placementOf({ estate }: ReadSources, target: Place | Address): Promise<Placement> {
  await estate.look([target.connection]);
  return { ...estate.clusters.of(target), unknown: estate.clusters.doubtAbout(target) };
}

/** Those that match something at the target, whatever its labels turn out to be. */
export const policiesAt = (policies: Policy[], target: Place | Address): Policy[] =>
  policies.filter(
    ({ match: { kinds, scopes } }) =>
      (kinds?.includes(target.kind) ?? true) && (scopes?.some((scope) => touches(scope, target)) ?? true),
  );

/** Labels that cannot be known match every policy: an outage must not open a way round one. */
export const matchesLabels = ({ match }: Policy, { labels, unknown }: Omit<Placement, 'cluster'>): boolean =>
  unknown !== undefined || hasLabels(labels, match.labels);

/** Whether a write at this place can meet a policy. Its resources may each be in another cluster. */
export function hasPolicies({ config, estate }: PolicySources, place: Place): boolean {
  const targets = [place, ...estate.list(place).map(({ id }) => ({ ...place, id }))];
  return policiesAt(config.policies, place).some((policy) =>
    targets.some((target) =>
      matchesLabels(policy, { ...estate.clusters.of(target), unknown: estate.clusters.doubtAbout(target) }),
    ),
  );
}
