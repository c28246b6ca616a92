import type { Schema } from '#core/schema/types.ts';
import { block, choice, list, set, text } from '../../kit/schema.ts';
import { count, offering } from './parts.ts';

const reservation = block('Reservation', '', {
  id: text('Reservation ID', '', { ui: { placeholder: 'cr-0123456789abcdef0' } }),
  capacityResourceGroupArn: text('Resource group ARN'),
  type: choice('Type', '', {
    ON_DEMAND_CAPACITY_RESERVATION: 'On-demand reservation',
    CAPACITY_BLOCK: 'Capacity block',
  }),
});

export const awsReservations = block(
  'AWS',
  '',
  {
    capacityReservations: list('AWS capacity reservations', '', reservation, {
      ui: { itemName: 'reservation' },
    }),
  },
  { ui: { inline: true } },
);

export const gcpReservations = block(
  'GCP',
  '',
  {
    capacityReservationIds: set('GCP reservations', 'By their IDs.', offering(), {
      ui: { itemName: 'reservation' },
    }),
  },
  { ui: { inline: true } },
);

const requirement = block(
  'Requirement',
  '',
  {
    key: text('Key'),
    operator: choice('Operator', '', {
      IN: 'Is one of',
      NotIn: 'Is none of',
      Exists: 'Exists',
      DoesNotExist: 'Does not exist',
      Gt: 'Is above',
      Lt: 'Is below',
    }),
    values: list('Values', '', offering(), { ui: { itemName: 'value' } }),
  },
  { required: ['key', 'operator', 'values'] },
);

export function soleTenancy(zones: string[]): Schema {
  const group = block(
    'Node group',
    '',
    {
      name: text('Name'),
      azName: text('Zone', '', offering(zones.map((value) => ({ value })))),
      instanceTypes: set('Machine types', '', offering(), { ui: { itemName: 'machine type' } }),
      affinity: list('Affinity', "Labels that the group's hosts must have.", requirement, {
        ui: { itemName: 'requirement' },
      }),
      cpusPerGpu: count('vCPUs per GPU', ''),
      minGpusPerNode: count('Minimum GPUs per node', ''),
      maxCpu: count('Maximum vCPUs', '', { ui: { unit: 'vCPU' } }),
    },
    {
      'x-kubernetes-validations': [
        {
          rule:
            '!has(self.maxCpu) || self.?cpusPerGpu.orValue(0) == 0 || ' +
            'self.maxCpu % (self.cpusPerGpu * (self.?minGpusPerNode.orValue(0) > 0 ? self.minGpusPerNode : 1)) == 0',
          message: 'Must be a multiple of the vCPUs per GPU times the minimum GPUs per node.',
          fieldPath: '.maxCpu',
        },
      ],
    },
  );
  return list('Sole-tenant node groups', 'Hosts that only your machines run on.', group, {
    ui: { itemName: 'node group' },
  });
}
