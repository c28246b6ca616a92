import { blankIsUnset, jsonText, pairsAsMap, words } from '../../kit/code/codecs.ts';
import { at, attribute, block, blocks, ignored, same, type Body } from '../../kit/code/mapping.ts';

/** The Crossplane provider is generated from an earlier Terraform provider. */
export const notInCrossplane = { crossplane: false } as const;

const named = blocks(same('name'));

const eks: Body = {
  ...same('instance_profile_arn', 'security_groups', 'dns_cluster_ip', 'key_pair_id', 'node_group_arn'),
  eks_image_family: at(
    '/imageFamily',
    words({ al2: 'FAMILY_AL2', al2023: 'FAMILY_AL2023', bottlerocket: 'FAMILY_BOTTLEROCKET' }, [
      'FAMILY_UNSPECIFIED',
    ]),
  ),
  ...same(
    'volume_type',
    'volume_iops',
    'volume_throughput',
    'volume_kms_key_arn',
    'imds_v1',
    'imds_hop_limit',
  ),
  ...same('max_pods_per_node_formula', 'ips_per_prefix', 'threads_per_cpu'),
  ena_queue_count_per_interface: attribute(notInCrossplane),
  target_group: blocks(same('arn', 'port'), { path: '/targetGroups', pulumi: 'targetGroups' }),
};

const aksImageFamily = words(
  {
    ubuntu: 'FAMILY_UBUNTU',
    ubuntu2204: 'FAMILY_UBUNTU_2204',
    ubuntu2404: 'FAMILY_UBUNTU_2404',
    'azure-linux': 'FAMILY_AZURE_LINUX',
    windows2019: 'FAMILY_WINDOWS_2019',
    windows2022: 'FAMILY_WINDOWS_2022',
    windows2025: 'FAMILY_WINDOWS_2025',
  },
  ['FAMILY_UNSPECIFIED'],
);

const osDiskType = words(
  {
    standard: 'OS_DISK_TYPE_STANDARD',
    'standard-ssd': 'OS_DISK_TYPE_STANDARD_SSD',
    'premium-ssd': 'OS_DISK_TYPE_PREMIUM_SSD',
  },
  ['OS_DISK_TYPE_UNSPECIFIED'],
);

const placement = words(
  {
    cacheDisk: 'PLACEMENT_CACHE_DISK',
    resourceDisk: 'PLACEMENT_RESOURCE_DISK',
    nvmeDisk: 'PLACEMENT_NVME_DISK',
  },
  ['PLACEMENT_UNSPECIFIED', 'unspecified'],
);

const aks: Body = {
  ...same('max_pods_per_node', 'pod_subnet_id'),
  aks_image_family: at('/imageFamily', aksImageFamily),
  os_disk_type: attribute({ codec: osDiskType }),
  network_security_group: at('/networkSecurityGroupId'),
  application_security_groups: at('/applicationSecurityGroupIds'),
  enable_encryption_at_host: attribute(notInCrossplane),
  accelerated_networking: attribute({
    codec: words({ disabled: 'ACCELERATED_NETWORKING_MODE_DISABLED' }, [
      'ACCELERATED_NETWORKING_MODE_UNSPECIFIED',
    ]),
    ...notInCrossplane,
  }),
  ephemeral_os_disk: block(
    { placement: attribute({ codec: placement }), cache: ignored('it is deprecated and has no effect') },
    { path: '/osDiskEphemeral' },
  ),
  public_ip: block({
    public_ip_prefix: at('/ipPrefix'),
    ...same('idle_timeout_in_minutes'),
    tags: attribute({ codec: pairsAsMap('ipTagType', 'tagValue') }),
  }),
  loadbalancers: blocks(
    { ...same('id', 'name'), ip_based_backend_pools: named, nic_based_backend_pools: named },
    { path: '/loadBalancers' },
  ),
};

const gke: Body = {
  ...same(
    'max_pods_per_node',
    'disk_type',
    'network_tags',
    'zones',
    'use_ephemeral_storage_local_ssd',
    'on_host_maintenance',
  ),
  max_pods_per_node_formula: attribute(notInCrossplane),
  secondary_ip_range: block(same('range_name')),
  loadbalancers: blocks(
    { target_backend_pools: named, unmanaged_instance_groups: blocks(same('name', 'zone')) },
    { path: '/loadBalancers' },
  ),
};

export const configurationBody: Body = {
  ...same('name', 'subnets', 'min_disk_size', 'disk_cpu_ratio', 'drain_timeout_sec'),
  image: attribute({ codec: blankIsUnset }),
  ...same('ssh_public_key', 'init_script', 'tags'),
  container_runtime: attribute({
    codec: words({ dockerd: 'DOCKERD', containerd: 'CONTAINERD' }, ['UNSPECIFIED']),
  }),
  docker_config: attribute({ codec: jsonText }),
  kubelet_config: attribute({ codec: jsonText }),
  eks: block(eks),
  aks: block(aks),
  gke: block(gke),
  kops: block(same('key_pair_id')),
};
