import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, list, set, text } from '../../kit/schema.ts';
import { count, offering, onlyWhileSet } from './parts.ts';

const pools = (title: string): Schema =>
  list(title, '', block('Pool', '', { name: text('Name') }), { ui: { itemName: 'pool' } });

const loadBalancer = block('Load balancer', '', {
  id: text('Resource ID', '', { ui: { required: true } }),
  name: onlyWhileSet(text('Name', 'Give the resource ID instead.', { deprecated: true })),
  ipBasedBackendPools: pools('Backend pools by IP address'),
  nicBasedBackendPools: pools('Backend pools by network interface'),
});

const ipTag = block('IP tag', '', {
  ipTagType: text(
    'Type',
    '',
    offering(['FirstPartyUsage', 'NetworkDomain', 'RoutingPreference'].map((value) => ({ value }))),
  ),
  tagValue: text('Value'),
});

export const aksBlock = block('AKS', '', {
  imageFamily: choice('Image family', "Nodes get this family's newest image.", {
    FAMILY_UBUNTU: 'Ubuntu',
    FAMILY_UBUNTU_2204: 'Ubuntu 22.04',
    FAMILY_UBUNTU_2404: 'Ubuntu 24.04',
    FAMILY_AZURE_LINUX: 'Azure Linux',
    FAMILY_WINDOWS_2019: 'Windows Server 2019',
    FAMILY_WINDOWS_2022: 'Windows Server 2022',
    FAMILY_WINDOWS_2025: 'Windows Server 2025',
  }),
  maxPodsPerNode: count('Pods per node', '', { minimum: 10, maximum: 250, default: 30 }),
  osDiskType: choice('Disk type', '', {
    OS_DISK_TYPE_STANDARD: 'Standard HDD',
    OS_DISK_TYPE_STANDARD_SSD: 'Standard SSD',
    OS_DISK_TYPE_PREMIUM_SSD: 'Premium SSD',
  }),
  osDiskEphemeral: block('Ephemeral disk', "Keeps the operating system on the machine's own storage.", {
    placement: choice('Placement', '', {
      PLACEMENT_CACHE_DISK: 'Cache disk',
      PLACEMENT_RESOURCE_DISK: 'Resource disk',
      PLACEMENT_NVME_DISK: 'NVMe disk',
    }),
    cacheType: onlyWhileSet(
      choice(
        'Cache',
        'It has no effect.',
        { READ_ONLY: 'Read only', READ_WRITE: 'Read and write' },
        { deprecated: true },
      ),
    ),
  }),
  enableEncryptionAtHost: flag('Encryption at host', 'Also encrypts temporary disks and disk caches.'),
  podSubnetId: text('Pod subnet', 'The resource ID of a separate subnet for pods.'),
  networkSecurityGroupId: text('Network security group', 'By its resource ID.'),
  applicationSecurityGroupIds: set('Application security groups', 'By their resource IDs.', offering(), {
    ui: { itemName: 'security group' },
  }),
  acceleratedNetworking: choice(
    'Accelerated networking',
    '',
    { ACCELERATED_NETWORKING_MODE_DISABLED: 'Off' },
    { ui: { whenUnset: 'on where the machine allows it' } },
  ),
  publicIp: block('Public IP address', 'Gives each node a public address.', {
    ipPrefix: text('Prefix', 'The resource ID of the prefix that addresses come from.'),
    idleTimeoutInMinutes: count('Idle time-out', '', { ui: { unit: 'minutes' } }),
    tags: list('IP tags', '', ipTag, { ui: { itemName: 'IP tag' } }),
  }),
  loadBalancers: list('Load balancers', 'Listing any turns off automatic discovery.', loadBalancer, {
    ui: { itemName: 'load balancer', whenUnset: 'found automatically' },
  }),
});
