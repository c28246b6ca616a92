import { advising, entries, expecting, measure } from '../notes.ts';
import { note, under, type Note, type Notes } from '../overlay.ts';
import { single } from './managed.ts';

const named = (path: string, title: string, itemName: string): Notes => ({
  [path]: entries(title, '', itemName),
  [`${path}/*/name`]: note('Name'),
});

const plain = (...values: string[]): Note => expecting(values.map((value) => ({ value })));
const maxPods = (whenUnset: string, most: number): Note =>
  note('Pods per node', 'Each takes an IP address.', { ui: { whenUnset }, ...advising(10, most) });
const keyPair = note('Key pair', 'The ID of an AWS key pair. It takes the place of the SSH public key.');

const eks: Notes = {
  '': {
    // The provider's Terraform schema (config/schema.json) needs both; the CRD does not.
    'x-advice': { required: ['instanceProfileArn', 'securityGroups'] },
    ui: {
      order: [
        'instanceProfileArn',
        'securityGroups',
        'eksImageFamily',
        'volumeType',
        'volumeIops',
        'volumeThroughput',
        'volumeKmsKeyArn',
        'imdsV1',
        'imdsHopLimit',
        'maxPodsPerNodeFormula',
        'ipsPerPrefix',
        'threadsPerCpu',
      ],
    },
  },
  '/instanceProfileArn': note('Instance profile ARN', '', { ui: { required: true } }),
  '/securityGroups': entries('Security groups', '', 'security group', { ui: { required: true } }),
  '/eksImageFamily': note(
    'Image family',
    '',
    expecting({ al2023: 'Amazon Linux 2023', al2: 'Amazon Linux 2', bottlerocket: 'Bottlerocket' }),
  ),
  '/volumeType': note('Volume type', '', plain('gp3', 'gp2', 'io1', 'io2')),
  '/volumeIops': note('Volume IOPS', '', advising(100, 100_000)),
  '/volumeThroughput': measure('Volume throughput', '', 'MiB/s', advising(125, 1000)),
  '/volumeKmsKeyArn': note('Volume KMS key ARN'),
  '/imdsV1': note('Allow IMDSv1', 'Instance metadata without session tokens.', {
    ui: { whenUnset: 'allowed' },
  }),
  '/imdsHopLimit': note('Metadata hop limit', '', { ui: { whenUnset: '2' }, ...advising(1) }),
  '/maxPodsPerNodeFormula': note(
    'Pods per node formula',
    'It may use NUM_MAX_NET_INTERFACES, NUM_IP_PER_INTERFACE, NUM_IP_PER_PREFIX, NUM_CPU and NUM_RAM_GB.',
  ),
  '/ipsPerPrefix': note('IP addresses per prefix', 'For the formula.', advising(0, 256)),
  '/dnsClusterIp': note('Cluster DNS address'),
  '/keyPairId': keyPair,
  '/nodeGroupArn': note('Node group ARN', 'Needed to hibernate and resume the cluster.'),
  '/threadsPerCpu': note('Threads per core'),
  '/targetGroup': entries('Target groups', 'Load balancer groups that nodes join.', 'target group'),
  '/targetGroup/*/arn': note('ARN'),
  '/targetGroup/*/port': note('Port', '', advising(1, 65_535)),
};

const aks: Notes = {
  '': {
    ui: {
      order: [
        'aksImageFamily',
        'maxPodsPerNode',
        'osDiskType',
        'ephemeralOsDisk',
        'podSubnetId',
        'networkSecurityGroup',
      ],
    },
  },
  '/aksImageFamily': note(
    'Image family',
    '',
    plain('ubuntu', 'ubuntu2204', 'ubuntu2404', 'azure-linux', 'windows2019', 'windows2022', 'windows2025'),
  ),
  '/maxPodsPerNode': maxPods('30', 250),
  '/osDiskType': note('OS disk type', '', plain('standard', 'standard-ssd', 'premium-ssd')),
  '/ephemeralOsDisk': single('Ephemeral OS disk', "Keeps the OS on the machine's own storage."),
  '/ephemeralOsDisk/*/placement': note(
    'Placement',
    '',
    expecting({ cacheDisk: 'Cache disk', resourceDisk: 'Resource disk', nvmeDisk: 'NVMe disk' }),
  ),
  '/ephemeralOsDisk/*/cache': note(
    'Cache',
    '',
    expecting({ ReadOnly: 'Read only', ReadWrite: 'Read and write' }),
  ),
  '/podSubnetId': note('Pod subnet'),
  '/networkSecurityGroup': note('Network security group', '', {
    ui: { whenUnset: "that of CAST AI's own pool" },
  }),
  '/applicationSecurityGroups': entries('Application security groups', '', 'group'),
  '/publicIp': single('Public IP address'),
  '/publicIp/*/publicIpPrefix': note('Prefix'),
  '/publicIp/*/idleTimeoutInMinutes': measure('Idle time-out', '', 'minutes'),
  '/publicIp/*/tags': entries('Address tags', '', 'tag'),
  ...named('/loadbalancers', 'Load balancers', 'load balancer'),
  '/loadbalancers/*/id': note('Azure resource ID'),
  ...named('/loadbalancers/*/ipBasedBackendPools', 'Backend pools by IP address', 'pool'),
  ...named('/loadbalancers/*/nicBasedBackendPools', 'Backend pools by interface', 'pool'),
};

const gke: Notes = {
  '': { ui: { order: ['diskType', 'maxPodsPerNode', 'zones', 'networkTags'] } },
  '/diskType': note('Boot disk type', '', plain('pd-standard', 'pd-balanced', 'pd-ssd', 'pd-extreme')),
  '/maxPodsPerNode': maxPods('110', 256),
  '/zones': entries('Preferred zones', '', 'zone'),
  '/networkTags': entries('Network tags', '', 'tag'),
  '/onHostMaintenance': note('During host maintenance', '', {
    ui: { whenUnset: 'spot nodes stop, others migrate' },
  }),
  '/useEphemeralStorageLocalSsd': note('Local SSDs as ephemeral storage'),
  '/secondaryIpRange': single('Pod IP range'),
  '/secondaryIpRange/*/rangeName': note('Range name'),
  '/loadbalancers': entries('Load balancers', '', 'load balancer'),
  ...named('/loadbalancers/*/targetBackendPools', 'Target pools', 'pool'),
  ...named('/loadbalancers/*/unmanagedInstanceGroups', 'Unmanaged instance groups', 'group'),
  '/loadbalancers/*/unmanagedInstanceGroups/*/zone': note('Zone'),
};

export const CLOUDS = ['eks', 'aks', 'gke', 'kops'];

export const cloudNotes: Notes = {
  '/eks': single('EKS'),
  ...under('/eks/*', eks),
  '/aks': single('AKS'),
  ...under('/aks/*', aks),
  '/gke': single('GKE'),
  ...under('/gke/*', gke),
  '/kops': single('kOps'),
  '/kops/*/keyPairId': keyPair,
};
