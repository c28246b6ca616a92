import { at, block, blocks, same, type Body } from '../../kit/code/mapping.ts';
import { headroom, shutdownHours, sizeFilters, taint, updatePolicy } from './common.ts';

export const aksBody: Body = {
  ...same('name', 'availability_zones'),
  min_count: at('/nodeCountLimits/minCount'),
  max_count: at('/nodeCountLimits/maxCount'),
  os_type: at('/nodePoolProperties/osType'),
  os_sku: at('/nodePoolProperties/osSKU'),
  os_disk_type: at('/nodePoolProperties/osDiskType'),
  os_disk_size_gb: at('/nodePoolProperties/osDiskSizeGB'),
  kubernetes_version: at('/nodePoolProperties/kubernetesVersion'),
  max_pods_per_node: at('/nodePoolProperties/maxPodsPerNode'),
  enable_node_public_ip: at('/nodePoolProperties/enableNodePublicIP'),
  vnet_subnet_ids: at('/nodePoolProperties/vnetSubnetIDs'),
  pod_subnet_ids: at('/nodePoolProperties/podSubnetIDs'),
  spot_percentage: at('/strategy/spotPercentage'),
  fallback_to_ondemand: at('/strategy/fallbackToOd'),
  draining_timeout: at('/strategy/drainingTimeout'),
  should_utilize_commitments: at('/strategy/shouldUtilizeCommitments'),
  auto_headroom_percentage: at('/autoScale/autoHeadroomPercentage'),
  ...same('restrict_scale_down', 'labels', 'tags'),
  filters: block(
    {
      ...sizeFilters('VCpu'),
      ...same('architectures', 'series', 'exclude_series', 'vm_types', 'gpu_types', 'min_gpu', 'max_gpu'),
      min_nics: at('/minNICs'),
      ...same('min_disk', 'accelerated_networking', 'disk_performance'),
    },
    { path: '/vmSizes/filters' },
  ),
  taints: blocks(taint),
  headrooms: blocks(headroom, { path: '/autoScale/headrooms' }),
  linux_os_config: block(
    { sysctls: block(same('vm_max_map_count'), { pulumiList: 'sysctls' }) },
    { path: '/nodePoolProperties/linuxOSConfig', pulumiList: 'linuxOsConfigs' },
  ),
  scheduling: block({ shutdown_hours: block(shutdownHours) }),
  update_policy: updatePolicy,
};
