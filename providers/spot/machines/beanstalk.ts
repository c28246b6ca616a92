import type { JsonObject } from '#core/json.ts';
import type { MachineQuery } from '#core/machines/query.ts';
import type { Pointer } from '#core/pointer.ts';
import { Fields, GPUS, MEMORY_GIB, VCPUS, type Quantity } from '../../catalog/fields.ts';
import { elastigroupShare } from './elastigroups.ts';
import { inRegion } from './shared.ts';

const required = (path: string): Pointer => `/compute/instanceTypes/resourceRequirements/${path}`;

export function beanstalkMachines(group: JsonObject): MachineQuery {
  const fields = new Fields(group);
  const range = (quantity: Quantity, name: string) =>
    fields.bounds(quantity, required(`${name}/minimum`), required(`${name}/maximum`));
  const product = fields.value('/compute/product');
  const isPlainLinux = typeof product !== 'string' || product.startsWith('Linux/UNIX');
  return {
    clouds: ['aws'],
    location: inRegion(group.region, 'the group'),
    constraints: [
      // A group needs at least one type, so the list cannot be lifted.
      fields.list('/compute/instanceTypes/spot', { facet: 'type', title: 'instance type', lift: undefined }),
      fields.list(required('excludedInstanceTypes'), {
        facet: 'type',
        title: 'instance type',
        excludes: true,
      }),
      ...range(VCPUS, 'requiredVCpu'),
      ...range(MEMORY_GIB, 'requiredMemory'),
      ...range(GPUS, 'requiredGpu'),
      elastigroupShare(fields, '/strategy/risk'),
    ],
    notApplied: fields.unapplied({
      [required('excludedInstanceFamilies')]: 'Excluded families',
      [required('excludedInstanceGenerations')]: 'Excluded generations',
      ...(!isPlainLinux && { '/compute/product': 'Product (prices are for plain Linux)' }),
    }),
    // Weighted capacity counts neither nodes nor vCPUs.
    limit:
      fields.value('/capacity/unit') === 'weight' ? undefined : fields.limit('/capacity/maximum', 'nodes'),
  };
}
