import type { JsonObject } from '#core/json.ts';
import { regionOfZone } from '#core/machines/cost.ts';
import type { ListConstraint, MachineQuery } from '#core/machines/query.ts';
import type { Pointer } from '#core/pointer.ts';
import { Fields, MEMORY_GIB, VCPUS } from '../../catalog/fields.ts';
import { textAt } from '../wire.ts';
import { inRegion, spotShare } from './shared.ts';

/** A fixed number of on-demand instances stands in place of a share. */
export function elastigroupShare(fields: Fields, path: Pointer): ListConstraint {
  const share = spotShare(fields, path, '/strategy/fallbackToOd');
  return fields.value('/strategy/onDemandCount') === undefined
    ? share
    : { ...share, write: undefined, spotPercent: undefined };
}

export function gcpGroupMachines(group: JsonObject): MachineQuery {
  const fields = new Fields(group);
  const zone = textAt(group, '/compute/availabilityZones/0');
  return {
    clouds: ['gcp'],
    location: inRegion(zone && regionOfZone(zone), 'its zones'),
    constraints: [
      // A group needs at least one type, so the list cannot be lifted.
      fields.list('/compute/instanceTypes/preemptible', {
        facet: 'type',
        title: 'machine type',
        lift: undefined,
      }),
      elastigroupShare(fields, '/strategy/preemptiblePercentage'),
    ],
    notApplied: fields.unapplied({
      '/compute/instanceTypes/custom': 'Custom types',
      '/compute/gpu': 'Attached GPUs',
    }),
    limit: fields.limit('/capacity/maximum', 'nodes'),
  };
}

const SIZES = {
  facet: 'type',
  title: 'VM size',
  read: ({ type }) => [type.toLowerCase()],
  normalise: (name) => name.toLowerCase(),
} satisfies Partial<ListConstraint>;

export function azureGroupMachines(group: JsonObject): MachineQuery {
  const fields = new Fields(group);
  const attribute = (name: string): Pointer => `/compute/vmSizes/spotSizeAttributes/${name}`;
  return {
    clouds: ['azure'],
    location: inRegion(group.region, 'the group'),
    constraints: [
      fields.list('/compute/vmSizes/spotSizes', { ...SIZES, lift: undefined }),
      fields.list('/compute/vmSizes/excludedVmSizes', { ...SIZES, excludes: true }),
      ...fields.bounds(VCPUS, attribute('minCpu'), attribute('maxCpu')),
      ...fields.bounds(MEMORY_GIB, attribute('minMemory'), attribute('maxMemory')),
      elastigroupShare(fields, '/strategy/spotPercentage'),
    ],
    notApplied: fields.unapplied({
      [attribute('minStorage')]: 'Minimum storage',
      [attribute('maxStorage')]: 'Maximum storage',
      ...(fields.value('/compute/os') === 'Windows' && { '/compute/os': 'Windows (prices are for Linux)' }),
    }),
    limit: fields.limit('/capacity/maximum', 'nodes'),
  };
}
