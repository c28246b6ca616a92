import { getAt } from '#core/pointer.ts';
import { fact } from '../../../kit/facts.ts';
import { impact } from '../../../kit/schema.ts';
import { entries, measure, offering } from '../notes.ts';
import { note, under, type Notes, type Overlay } from '../overlay.ts';
import { nodeClassBasics } from './node-class.ts';
import { AKS_NODE_CLASSES } from './nodes.ts';

const spec = (...keys: string[]): string[] => keys.map((key) => `/spec/${key}`);
const INLINE = { ui: { inline: true } };

const dnsOverrides = (title: string, description: string): Notes => ({
  '': entries(title, description, 'zone'),
  '/*/zone': note('DNS zone', 'Both "." and cluster.local are needed.'),
  '/*/forwardDestination': note('Forward to'),
  '/*/forwardPolicy': note('Upstream order'),
  '/*/protocol': note('Protocol'),
  '/*/queryLogging': note('Query logging'),
  '/*/maxConcurrent': note('Concurrent queries'),
  '/*/cacheDuration': note('Cache for', 'Such as 1h.'),
  '/*/serveStale': note('Serve stale answers'),
  '/*/serveStaleDuration': note('Serve stale for'),
});

const kubelet: Notes = {
  '': INLINE,
  '/cpuManagerPolicy': note('CPU manager policy', 'With static, a guaranteed pod gets cores of its own.'),
  '/topologyManagerPolicy': note('Topology manager policy'),
  '/cpuCFSQuota': note('Enforce CPU limits'),
  '/cpuCFSQuotaPeriod': note('CPU quota period', 'From 1ms to 1s.'),
  '/imageGCHighThresholdPercent': measure('Clean up images above', 'Of the disk in use.', '%'),
  '/imageGCLowThresholdPercent': measure('Clean up images down to', '', '%'),
  '/containerLogMaxSize': note('Log file size', 'A larger one is rotated.'),
  '/containerLogMaxFiles': note('Log files per container'),
  '/podPidsLimit': note('Processes per pod'),
  '/failSwapOn': note('Refuse to start with swap', 'Turn it off to use a swap file.'),
  '/allowedUnsafeSysctls': entries('Unsafe sysctls that pods may set', '', 'sysctl'),
};

// The spec is hashed whole, apart from its tags: pkg/apis/v1beta1 in https://github.com/Azure/karpenter-provider-azure.
const fields: Notes = {
  '': {
    ...INLINE,
    ...impact('replaces-nodes', { note: 'Every node of the class drifts, and Karpenter replaces it.' }),
  },
  '/tags': entries(
    'Azure tags',
    '',
    'tag',
    impact('running-nodes', { likely: true, note: 'No node drifts. Karpenter retags the running VMs.' }),
  ),
  '/vnetSubnetID': note('Subnet', 'Its full resource id.', {
    ui: { whenUnset: "the cluster's subnet", wide: true },
  }),
  '/maxPods': note('Pods per node', '', { ui: { whenUnset: 'set by the network plugin' } }),
  '/imageFamily': note(
    'Image family',
    '',
    offering({
      Ubuntu: 'Ubuntu',
      Ubuntu2204: 'Ubuntu 22.04',
      Ubuntu2404: 'Ubuntu 24.04',
      AzureLinux: 'Azure Linux',
    }),
  ),
  '/fipsMode': note('FIPS mode'),
  '/osDiskSizeGB': measure('OS disk size', '', 'GB'),
  '/artifactStreaming': INLINE,
  '/artifactStreaming/enabled': note(
    'Artifact streaming',
    'A container starts before its whole image is pulled.',
  ),
  '/gpu': INLINE,
  '/gpu/mode': note('GPU driver', '', offering({ Driver: 'Installed by AKS', None: 'Installed by you' })),
  '/security': INLINE,
  '/security/encryptionAtHost': note('Encryption at host', 'Also encrypts temporary disks and disk caches.'),
  '/security/trustedLaunch': INLINE,
  '/security/trustedLaunch/secureBoot': note('Secure boot'),
  '/security/trustedLaunch/vtpm': note('Virtual TPM'),
  ...under('/kubelet', kubelet),
  ...under('/linuxOSConfig', {
    '': INLINE,
    '/swapFileSize': note('Swap file size'),
    '/transparentHugePageEnabled': note('Transparent huge pages'),
    '/transparentHugePageDefrag': note('Huge page defragmentation'),
    '/sysctls': note('Kernel settings', 'Such as vmMaxMapCount or netCoreSomaxconn.', {
      ui: { widget: 'yaml' },
    }),
  }),
  '/localDNS': note('LocalDNS', 'A DNS cache on each node.', { ui: { order: ['mode'] } }),
  '/localDNS/mode': note('Mode'),
  ...under(
    '/localDNS/vnetDNSOverrides',
    dnsOverrides('VNet DNS overrides', 'For the node, and pods that use its DNS.'),
  ),
  ...under('/localDNS/kubeDNSOverrides', dnsOverrides('Cluster DNS overrides', 'For pods that ask CoreDNS.')),
};

export const aksNodeClass: Overlay = {
  id: AKS_NODE_CLASSES,
  version: 'v1beta1',
  description: "The image, disk, subnet and kubelet of Karpenter's nodes on Azure.",
  fields: { '/metadata': impact('none'), ...under('/spec', fields) },
  sections: [
    { title: 'General', fields: spec('vnetSubnetID', 'maxPods', 'tags') },
    {
      title: 'Image and disk',
      fields: spec('imageFamily', 'osDiskSizeGB', 'fipsMode', 'artifactStreaming', 'gpu'),
    },
    { title: 'Security', fields: spec('security') },
    { title: 'Kubelet', fields: spec('kubelet'), folded: true },
    { title: 'Linux', fields: spec('linuxOSConfig'), folded: true },
    { title: 'DNS', fields: spec('localDNS'), folded: true },
  ],
  facts: (nodeClass) => [
    ...fact('Image family', getAt(nodeClass, '/spec/imageFamily')),
    ...fact('OS disk', getAt(nodeClass, '/spec/osDiskSizeGB'), { unit: 'GB' }),
  ],
  ...nodeClassBasics('AKSNodeClass'),
};
