import { getAt } from '#core/pointer.ts';
import { fact } from '../../../kit/facts.ts';
import { impact } from '../../../kit/schema.ts';
import { entries, labelSyntax, measure, offering } from '../notes.ts';
import { note, under, type Notes, type Overlay } from '../overlay.ts';

const MACHINE = '/spec/template/spec';
const machine = (...keys: string[]): string[] => keys.map((key) => `${MACHINE}/${key}`);

const ZONES = offering({ AUTO: 'Automatic', ZONE_1: 'Zone 1', ZONE_2: 'Zone 2', ZONE_3: 'Zone 3' });

const addressPool = (family: 4 | 6): Notes =>
  under(`/ipv${family}PoolRef`, {
    '': note(`IPv${family} address pool`, 'A Cluster API IPAM pool to take the address from.', {
      ui: { order: ['name', 'kind', 'apiGroup'] },
    }),
    '/name': note('Pool name'),
    '/kind': note(
      'Pool kind',
      '',
      offering([{ value: 'InClusterIPPool' }, { value: 'GlobalInClusterIPPool' }]),
    ),
    '/apiGroup': note('API group', '', {
      ui: { required: true, options: [{ value: 'ipam.cluster.x-k8s.io' }] },
    }),
  });

const addressPools = { ...addressPool(4), ...addressPool(6) };

const disk: Notes = {
  '': note('Boot disk', '', {
    ui: { inline: true, order: ['image', 'sizeGB', 'diskType', 'availabilityZone'] },
  }),
  '/name': note('Disk name'),
  '/sizeGB': measure('Size', '', 'GB'),
  '/diskType': note('Disk type'),
  '/availabilityZone': note('Disk zone', '', ZONES),
  '/image': note('Image', '', {
    ui: { inline: true, choices: [{ title: 'Find the image by', among: ['id', 'selector'] }] },
  }),
  '/image/id': note('Image ID'),
  '/image/selector': note('Labels', "Looks among the images in the cluster's location."),
  '/image/selector/matchLabels': entries('Image labels', 'All must match.', 'label'),
  '/image/selector/resolutionPolicy': note(
    'If several match',
    '',
    offering({ Exact: 'Fail', Newest: 'Take the newest' }),
  ),
  '/image/selector/useMachineVersion': note(
    'Match the Kubernetes version',
    "The image's name must hold the machine's version.",
  ),
};

export const ionosMachineTemplate: Overlay = {
  id: 'ionoscloudmachinetemplates.infrastructure.cluster.x-k8s.io',
  version: 'v1alpha1',
  description: 'The size, disk and networks of the servers that Cluster API creates in IONOS Cloud.',
  fields: {
    '/metadata': impact('none'),
    '/spec': {
      ui: { inline: true },
      ...impact('new-nodes', {
        likely: true,
        note: 'Cluster API copies a template when it creates a machine. Existing machines stay as they are.',
      }),
    },
    '/spec/template': { ui: { inline: true } },
    '/spec/template/metadata': { ui: { inline: true } },
    [MACHINE]: { ui: { inline: true } },
    '/spec/template/metadata/labels': entries(
      'Machine labels',
      '',
      'label',
      labelSyntax('Kubernetes refuses a machine with this label.'),
    ),
    '/spec/template/metadata/annotations': entries('Machine annotations', '', 'annotation'),
    ...under(MACHINE, {
      '/datacenterID': note('Data center', 'Its UUID.'),
      '/availabilityZone': note('Zone', '', ZONES),
      '/type': note('Server type', '', offering({ ENTERPRISE: 'Dedicated cores', VCPU: 'vCPU' })),
      '/numCores': note('Cores'),
      '/memoryMB': measure('Memory', 'At least 2048, in steps of 1024.', 'MB'),
      '/cpuFamily': note('CPU family', 'Such as INTEL_SKYLAKE. Each data center has its own.', {
        ui: { whenUnset: 'chosen by IONOS Cloud' },
      }),
      ...under('/disk', disk),
      '/networkID': note('Existing LAN', 'The ID of a LAN to join in place of a new one.'),
      '/failoverIP': note(
        'Failover IP',
        'A reserved IPv4 address that the machines share, or AUTO to reserve one.',
      ),
      ...addressPools,
      '/additionalNetworks': entries('Further networks', '', 'network'),
      ...under('/additionalNetworks/*', {
        '/networkID': note('LAN ID', 'It must exist already, and is never deleted.'),
        '/dhcp': note('DHCP'),
        '/vnet': note('VNET', 'For use by IONOS itself.'),
        ...addressPools,
      }),
      '/providerID': note(
        'Provider ID',
        'The controller sets this on each machine. Leave it empty in a template.',
      ),
    }),
  },
  sections: [
    { title: 'General', fields: machine('datacenterID', 'availabilityZone') },
    { title: 'Server', fields: machine('type', 'numCores', 'memoryMB', 'cpuFamily') },
    { title: 'Boot disk', fields: machine('disk') },
    {
      title: 'Network',
      fields: machine('networkID', 'failoverIP', 'additionalNetworks', 'ipv4PoolRef', 'ipv6PoolRef'),
    },
    {
      title: 'Machine metadata',
      fields: [
        '/spec/template/metadata/labels',
        '/spec/template/metadata/annotations',
        ...machine('providerID'),
      ],
      folded: true,
    },
  ],
  // No controller reports on a template.
  verdict: () => ({ state: 'ready', label: 'Available' }),
  facts: (template) => [
    ...fact('Cores', getAt(template, `${MACHINE}/numCores`)),
    ...fact('Memory', getAt(template, `${MACHINE}/memoryMB`), { unit: 'MB' }),
    ...fact('Disk', getAt(template, `${MACHINE}/disk/sizeGB`), { unit: 'GB' }),
  ],
  deleteEffect: () => ({
    impact: 'new-nodes',
    likely: true,
    note: 'Existing machines stay. Whatever still refers to this template can no longer add or replace one.',
  }),
};
