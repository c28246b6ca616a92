import type { Cloud } from '#core/machines/catalog.ts';
import { unique } from '#core/machines/collections.ts';
import { listed } from '#core/machines/constraints.ts';
import { regionOfZone } from '#core/machines/cost.ts';
import type { ListConstraint } from '#core/machines/query.ts';
import { ZONE } from '#core/scheduling/pods.ts';
import type { Requirement } from './machine-requirements.ts';

/** `eu-west-1a`, or a Local or Wavelength Zone such as `us-west-2-lax-1a`. */
const AWS_ZONE = /^[a-z]{2}(-[a-z]+)+-\d+([a-z]|-[a-z\d-]+)$/;

/** The regions that the zone requirements leave. Undefined where they name no zone, or one that tells no region. */
export function zoneConstraint(requirements: Requirement[], cloud: Cloud): ListConstraint | undefined {
  const having = (wanted: string): Requirement[] =>
    requirements.filter(
      ({ key, operator, values }) => key === ZONE && operator === wanted && values.length > 0,
    );
  const [first, ...others] = having('In');
  if (!first) return undefined;
  const zones = first.values.filter(
    (zone) =>
      others.every(({ values }) => values.includes(zone)) &&
      !having('NotIn').some(({ values }) => values.includes(zone)),
  );
  const regions = zones.filter((zone) => cloud !== 'aws' || AWS_ZONE.test(zone)).map(regionOfZone);
  if (regions.includes(undefined)) return undefined;
  return {
    facet: 'region',
    title: 'zone',
    path: first.path,
    phrase: zones.length > 0 ? `zone ${listed(zones, 'or')}` : 'zone requirements that leave no zone',
    values: unique(regions.filter((region) => region !== undefined)),
  };
}
