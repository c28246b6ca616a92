import { at, block, blocks, ignored, same, type Body } from '../../kit/code/mapping.ts';
import { kubernetesLaunchSpec, pair, sizeFilters } from './common.ts';

export const gkeBody: Body = {
  ...same('name', 'source_image', 'service_account', 'instance_types', 'root_volume_type'),
  root_volume_size: at('/rootVolumeSizeInGb'),
  ...same('restrict_scale_down', 'tags'),
  node_pool_name: ignored('it only copies a node pool at creation; start the group from that pool instead'),
  metadata: blocks(pair, { pulumi: 'metadatas' }),
  filters: block({ ...sizeFilters('Vcpu'), ...same('include_families', 'exclude_families') }),
  resource_limits: block(same('min_instance_count', 'max_instance_count')),
  strategy: block(same('preemptible_percentage', 'scaling_orientation'), { pulumiList: 'strategies' }),
  ...kubernetesLaunchSpec,
  shielded_instance_config: block(same('enable_secure_boot', 'enable_integrity_monitoring')),
  storage: block(same('local_ssd_count', 'local_nvme_ssd_count', 'local_ssd_ephemeral_storage_count')),
  network_interfaces: blocks({
    ...same('network', 'project_id'),
    access_configs: blocks(same('name', 'type')),
    alias_ip_ranges: blocks(same('ip_cidr_range', 'subnetwork_range_name')),
  }),
};
