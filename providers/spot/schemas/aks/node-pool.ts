import type { Rule } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, impact, integer, list, map, suggesting, text } from '../../../kit/schema.ts';
import { inline, NEW_NODES, seconds } from '../common.ts';
import { has, is } from '../rules.ts';

const suggested = (title: string, ...values: string[]): Schema => ({
  ...suggesting(values.map((value) => ({ value }))),
  title,
});

// https://learn.microsoft.com/en-us/azure/aks/localdns-custom
const dnsOverrides = (title: string, description: string): Schema =>
  map(
    title,
    description,
    block('Zone', '', {
      forwardDestination: suggested('Forward to', 'VnetDNS', 'ClusterCoreDNS'),
      forwardPolicy: suggested('Upstream order', 'Sequential', 'RoundRobin', 'Random'),
      protocol: suggested('Protocol', 'PreferUDP', 'ForceTCP'),
      queryLogging: suggested('Query logging', 'Error', 'Log'),
      maxConcurrent: integer('Concurrent queries'),
      cacheDurationInSeconds: seconds('Cache for', ''),
      serveStale: suggested('Serve stale answers', 'Verify', 'Immediate', 'Disable'),
      serveStaleDurationInSeconds: seconds('Serve stale for', ''),
    }),
    { ui: { itemName: 'zone' } },
  );

const localDnsProfile = block(
  'LocalDNS',
  'A DNS cache on each node. It needs Linux and at least 4 vCPUs.',
  {
    mode: choice('Mode', '', { Required: 'Required', Preferred: 'Preferred', Disabled: 'Disabled' }),
    vnetDNSOverrides: dnsOverrides('VNet DNS overrides', 'By DNS zone, such as "." or "cluster.local".'),
    kubeDNSOverrides: dnsOverrides('Cluster DNS overrides', 'By DNS zone, for pods that ask CoreDNS.'),
  },
  { required: ['mode'] },
);

const subnets = (title: string, description: string): Schema =>
  list(
    title,
    description,
    text('Subnet', '', {
      'x-advice': { pattern: '^/subscriptions/.+/subnets/[^/]+$' },
      ui: {
        placeholder: '/subscriptions/…/subnets/nodes',
        patternHint: "Use the subnet's full resource id.",
      },
    }),
    { ui: { itemName: 'subnet' } },
  );

const WINDOWS = is('osType', 'Windows');

const linuxOnly = (field: string): Rule => ({
  rule: `!(${WINDOWS}) || !${has(field)}`,
  message: 'Only Linux nodes can have this.',
  fieldPath: `.${field}`,
});

// spotinst/openapi, api/services/ocean/aks/schemas
const rules: Rule[] = [
  {
    rule: "!has(self.osType) || !has(self.osSKU) || self.osSKU.startsWith('Windows') == (self.osType == 'Windows')",
    message: 'This image does not go with the operating system.',
    fieldPath: '.osSKU',
  },
  {
    rule: `!(${WINDOWS}) || !has(self.osDiskSizeGB) || self.osDiskSizeGB >= 128`,
    message: 'Windows needs at least 128 GB.',
    fieldPath: '.osDiskSizeGB',
  },
  linuxOnly('linuxOSConfig.sysctls.vmMaxMapCount'),
  { ...linuxOnly('localDnsProfile'), severity: 'warning' },
];

export const nodePoolProperties = inline(
  'Node pool',
  {
    osType: choice(
      'Operating system',
      '',
      { Linux: 'Linux', Windows: 'Windows' },
      {
        'x-immutable': 'Spot fixes the operating system when the group is created.',
      },
    ),
    osSKU: choice(
      'OS image',
      '',
      [
        { value: 'Ubuntu', group: 'Linux' },
        { value: 'AzureLinux', label: 'Azure Linux', group: 'Linux' },
        { value: 'CBLMariner', label: 'CBL-Mariner', group: 'Linux' },
        { value: 'Windows2019', label: 'Windows Server 2019', group: 'Windows' },
        { value: 'Windows2022', label: 'Windows Server 2022', group: 'Windows' },
      ],
      { default: 'Ubuntu' },
    ),
    kubernetesVersion: text('Kubernetes version', '', {
      'x-advice': { pattern: '^\\d+\\.\\d+(\\.\\d+)?$' },
      ui: { whenUnset: "the control plane's version", patternHint: 'Write it like 1.30 or 1.30.4.' },
    }),
    // Spot's API specification and its console's manual give different bounds: between them we only warn.
    maxPodsPerNode: integer('Pods per node', 'The most that one node runs.', {
      minimum: 0,
      maximum: 250,
      default: 110,
      'x-advice': { minimum: 10 },
    }),
    osDiskSizeGB: integer('OS disk size', '', {
      minimum: 32,
      maximum: 2048,
      default: 128,
      'x-advice': { maximum: 1023 },
      ui: { unit: 'GB' },
    }),
    osDiskType: choice(
      'OS disk type',
      '',
      [
        { value: 'Ephemeral', description: "On the VM's own storage: faster, and no extra charge." },
        { value: 'Managed', description: 'A separate Azure disk, which suits any VM size.' },
      ],
      {
        default: 'Ephemeral',
        'x-kubernetes-validations': [
          {
            rule: 'self == oldSelf',
            message: "Spot's API allows this change, but its manual calls the disk type fixed.",
            severity: 'warning',
          },
        ],
      },
    ),
    encryptionAtHost: flag('Encryption at host', 'Also encrypts temporary disks and disk caches.', {
      default: false,
      ...impact('new-nodes', {
        note: 'Azure cannot change this on a running node. Roll the group to apply it.',
      }),
    }),
    enableNodePublicIP: flag('Public IP on each node', '', { default: false }),
    vnetSubnetIDs: subnets(
      'Node subnets',
      "They must be in the cluster's own VNet, not one that Azure manages.",
    ),
    podSubnetIDs: subnets('Pod subnets', 'For Azure CNI with dynamic IP allocation.'),
    linuxOSConfig: inline('Linux settings', {
      sysctls: inline('Kernel settings', {
        vmMaxMapCount: integer('vm.max_map_count', 'The most memory map areas that a process may have.', {
          minimum: 65_530,
          maximum: 262_144,
        }),
      }),
    }),
    localDnsProfile,
  },
  { ...NEW_NODES, 'x-kubernetes-validations': rules },
);
