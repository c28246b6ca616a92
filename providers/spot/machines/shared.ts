import type { Json } from '#core/json.ts';
import type { Edit, ListConstraint, MachineQuery } from '#core/machines/query.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Fields } from '../../catalog/fields.ts';

export const FROM_CLUSTER = 'from the cluster';

/** A start that leaves half of the group on demand. */
const FIRST_SPOT_SHARE = 50;

/** At 0% a group buys only on demand, and at 100% only spot if it may not fall back. */
export function spotShare(fields: Fields, path: Pointer, fallbackPath?: Pointer): ListConstraint {
  const share = fields.value(path);
  const isSpotOnly = share === 100 && fallbackPath !== undefined && fields.value(fallbackPath) === false;
  const values = isSpotOnly ? ['spot'] : share === 0 ? ['on-demand'] : undefined;
  function write(next: string[]): Edit[] {
    if (!next.includes('spot')) return [{ path, value: 0 }];
    if (next.includes('on-demand'))
      return isSpotOnly ? [{ path: fallbackPath, value: true }] : [{ path, value: FIRST_SPOT_SHARE }];
    if (fallbackPath === undefined) return [];
    return [
      { path, value: 100 },
      { path: fallbackPath, value: false },
    ];
  }
  const spotPercent = typeof share === 'number' ? share : undefined;
  return {
    facet: 'capacity',
    title: 'capacity type',
    path,
    origin: fields.origin(path),
    values,
    spotPercent,
    write,
  };
}

export function inRegion(region: Json | undefined, source = 'the cluster'): MachineQuery['location'] {
  return typeof region === 'string' && region !== '' ? { region, source } : {};
}
