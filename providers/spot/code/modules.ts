// From main.tf in github.com/spotinst/terraform-spotinst-ocean-aws-k8s-vng, -aks-np-k8s-vng and -gcp-k8s-vng.
import { into, type ModuleResource, type VendorModule } from '../../kit/code/modules.ts';

const HEADROOM = ['cpu_per_unit', 'memory_per_unit', 'gpu_per_unit', 'num_of_units'];
const SIZES = ['min_vcpu', 'max_vcpu', 'min_memory_gib', 'max_memory_gib', 'min_gpu', 'max_gpu'];

const launchSpec: ModuleResource['inputs'] = {
  ...into('autoscale_headrooms_automatic', ['auto_headroom_percentage']),
  ...into('resource_limits', ['min_instance_count', 'max_instance_count']),
  ...into('create_options', ['initial_nodes']),
  ...into('update_policy', ['should_roll', 'batch_size_percentage']),
  scheduling_task: { to: 'scheduling_task', nests: { fields: HEADROOM, into: 'task_headroom' } },
};

const aws: ModuleResource = {
  type: 'spotinst_ocean_aws_launch_spec',
  inputs: {
    ...launchSpec,
    tags: { to: 'tags', pairs: ['key', 'value'] },
    root_volume_size: { to: 'root_volume_size', onlyWithout: 'block_device_mappings' },
    elastic_ip_pool_tag_selector: { to: 'elastic_ip_pool.tag_selector', pairs: ['tag_key', 'tag_value'] },
    block_device_mappings: {
      to: 'block_device_mappings',
      nests: {
        fields: [
          'delete_on_termination',
          'encrypted',
          'iops',
          'kms_key_id',
          'snapshot_id',
          'volume_type',
          'volume_size',
          'throughput',
        ],
        into: 'ebs',
      },
    },
    ...into('block_device_mappings.ebs', ['dynamic_volume_size', 'dynamic_iops'], '', {
      onlyWith: 'block_device_mappings',
    }),
    ...into('instance_metadata_options', ['http_tokens', 'http_put_response_hop_limit']),
    ...into('ephemeral_storage', ['ephemeral_storage_device_name']),
    ...into('instance_store_policy', ['instance_store_policy_type']),
    ...into('autoscale_down', ['max_scale_down_percentage', 'is_aggressive_scale_down_enabled']),
    ...into('autoscale_headrooms', HEADROOM),
    ...into('strategy', [
      'spot_percentage',
      'draining_timeout',
      'utilize_commitments',
      'utilize_reserved_instances',
    ]),
    ...into('strategy.orientation', ['availability_vs_cost']),
    ...into('delete_options', ['force_delete', 'delete_nodes']),
    ...into('update_policy', ['respect_pdb']),
    instance_types_filters_enable: {},
    ...into(
      'instance_types_filters',
      [
        ...SIZES,
        'categories',
        'disk_types',
        'include_families',
        'exclude_families',
        'exclude_metal',
        'hypervisor',
        'is_ena_supported',
        'min_enis',
        'min_network_performance',
        'max_network_performance',
        'root_device_types',
        'virtualization_types',
      ],
      'instance_types_filters_',
      { onlyWith: 'instance_types_filters_enable' },
    ),
  },
  dropped: ['optimization_windows'],
};

const aks: ModuleResource = {
  type: 'spotinst_ocean_aks_np_virtual_node_group',
  inputs: {
    ocean_vng_name: { to: 'name' },
    node_min_count: { to: 'min_count' },
    node_max_count: { to: 'max_count' },
    autoscale_auto_headroom_percentage: { to: 'auto_headroom_percentage' },
    linux_os_config: { to: 'linux_os_config.sysctls' },
    ...into('headrooms', HEADROOM, 'autoscale_headrooms_'),
    ...into('scheduling', ['shutdown_hours']),
    ...into(
      'filters',
      [
        ...SIZES,
        'architectures',
        'series',
        'exclude_series',
        'accelerated_networking',
        'disk_performance',
        'min_nics',
        'vm_types',
        'min_disk',
        'gpu_types',
      ],
      'vmsizes_filters_',
    ),
    ...into('update_policy', [
      'should_roll',
      'conditioned_roll',
      'respect_pdb',
      'batch_size_percentage',
      'vng_ids',
      'batch_min_healthy_percentage',
      'comment',
      'node_pool_names',
      'respect_restrict_scale_down',
      'node_names',
    ]),
  },
};

const gke: ModuleResource = {
  type: 'spotinst_ocean_gke_launch_spec',
  inputs: {
    ...launchSpec,
    ...into('autoscale_headrooms', HEADROOM, '', {
      unknown: 'the module passes its headroom inputs to the wrong attributes',
    }),
    ...into('network_interfaces', ['access_configs', 'alias_ip_ranges'], '', {
      unknown: 'the module takes these values from another input',
    }),
    ...into('strategy', ['preemptible_percentage', 'scaling_orientation']),
    ...into('shielded_instance_config', ['enable_integrity_monitoring', 'enable_secure_boot']),
    ...into('storage', ['local_ssd_count']),
  },
  dropped: ['tags', 'filters', 'scheduling_shutdown_hours'],
};

const groupModule = (name: string, resource: ModuleResource): VendorModule => ({
  registry: `spotinst/${name}/spotinst`,
  repository: `spotinst/terraform-spotinst-${name}`,
  resources: [resource],
});

export const modules: VendorModule[] = [
  groupModule('ocean-aws-k8s-vng', aws),
  groupModule('ocean-aks-np-k8s-vng', aks),
  groupModule('ocean-gcp-k8s-vng', gke),
];
