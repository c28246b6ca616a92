import { block, choice, flag, list, set, text } from '../../kit/schema.ts';
import { count, offering } from './parts.ts';

const loadBalancer = block('Load balancer', '', {
  targetBackendPools: list('Target pools', '', block('Pool', '', { name: text('Name') }), {
    ui: { itemName: 'pool' },
  }),
  unmanagedInstanceGroups: list(
    'Unmanaged instance groups',
    '',
    block('Instance group', '', { name: text('Name'), zone: text('Zone') }),
    { ui: { itemName: 'instance group' } },
  ),
});

const networkTag = text('Network tag', '', {
  maxLength: 63,
  pattern: '^[a-z](.*[a-z0-9])?$',
  ui: { patternHint: 'Start with a lower-case letter, and end with a lower-case letter or a digit.' },
});

export const gkeBlock = block(
  'GKE',
  '',
  {
    maxPodsPerNode: count('Fixed number', '', {
      minimum: 10,
      maximum: 256,
      default: 110,
      ui: { unit: 'pods' },
    }),
    maxPodsPerNodeFormula: text('Formula', 'Over NUM_CPU and NUM_RAM_GB.'),
    diskType: choice('Disk type', '', {
      'pd-standard': 'Standard',
      'pd-balanced': 'Balanced',
      'pd-ssd': 'SSD',
      'pd-extreme': 'Extreme',
    }),
    useEphemeralStorageLocalSsd: flag('Ephemeral storage on local SSD', '', { default: false }),
    networkTags: set('Network tags', 'For firewall rules and routes.', networkTag, {
      maxItems: 64,
      ui: { itemName: 'network tag' },
    }),
    secondaryIpRange: block(
      'Secondary IP range',
      '',
      {
        rangeName: text('Pod address range', "The name of one of the subnet's secondary ranges.", {
          minLength: 1,
          maxLength: 63,
        }),
      },
      { ui: { inline: true } },
    ),
    loadBalancers: list('Load balancers', '', loadBalancer, { ui: { itemName: 'load balancer' } }),
    onHostMaintenance: choice(
      'On host maintenance',
      '',
      { MIGRATE: 'Migrate', TERMINATE: 'Terminate' },
      { ui: { whenUnset: 'spot nodes terminate, others migrate' } },
    ),
    minCpuPlatform: text('Oldest CPU platform', '', { ui: { placeholder: 'Intel Ice Lake' } }),
    fallbackConfiguration: block(
      'Fallback',
      '',
      { fallbackInstanceType: text('Fallback machine type') },
      { ui: { inline: true } },
    ),
    zones: set('Zones', 'Choose zones in the node template instead.', offering(), {
      deprecated: true,
      ui: { itemName: 'zone' },
    }),
  },
  {
    ui: { choices: [{ title: 'Pods per node', among: ['maxPodsPerNode', 'maxPodsPerNodeFormula'] }] },
    'x-kubernetes-validations': [
      {
        rule: "self.?maxPodsPerNode.orValue(0) == 0 || self.?maxPodsPerNodeFormula.orValue('') == ''",
        message: 'Give a number of pods or a formula, not both.',
        fieldPath: '.maxPodsPerNodeFormula',
      },
    ],
  },
);
