import type { Json } from '#core/json.ts';
import type { ListConstraint, MachineQuery } from '#core/machines/query.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Fields } from '../../catalog/fields.ts';

export const FROM_CLUSTER = 'from the cluster';

/** A start that leaves half of the group on demand. */
const FIRST_SPOT_SHARE = 50;

/** At 0% a group buys only on demand, and at 100% only spot if it may not fall back. */
export function spotShare(fields: Fields, path: Pointer, fallbackPath?: Pointer): ListConstraint {
  const share = fields.value(path);
  const isSpotOnly = share === 100 && fallbackPath !== undefined && fields.value(fallbackPath) === false;
  const field = { facet: 'capacity', title: 'capacity type', path, origin: fields.origin(path) } as const;
  if (isSpotOnly) return { ...field, values: ['spot'], write: () => [{ path: fallbackPath, value: true }] };
  if (share !== 0) return { ...field, values: undefined };
  return { ...field, values: ['on-demand'], write: () => [{ path, value: FIRST_SPOT_SHARE }] };
}

export function inRegion(region: Json | undefined, source = 'the cluster'): MachineQuery['location'] {
  return typeof region === 'string' && region !== '' ? { region, source } : {};
}
