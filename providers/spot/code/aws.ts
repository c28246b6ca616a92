import { isObject } from '#core/json.ts';
import { quoted, type Codec } from '../../kit/code/codecs.ts';
import { at, attribute, block, blocks, ignored, same, type Body } from '../../kit/code/mapping.ts';
import { headroomsAndTasks, kubernetesLaunchSpec, pair, sizeFilters, taint } from './common.ts';

/** One string in code; on the wire, `{arn}` or `{name}`. */
export const instanceProfile: Codec = {
  toCode: (wire) => (isObject(wire) ? (wire.arn ?? wire.name) : undefined),
  fromCode: (code) =>
    code === ''
      ? undefined
      : { [typeof code === 'string' && code.startsWith('arn:') ? 'arn' : 'name']: code },
};

/** The vendor's provider takes plain text or base64, and encodes the first. */
const userData: Codec = {
  toCode: (wire) => wire,
  fromCode(code) {
    if (typeof code !== 'string') return code;
    const isEncoded = Buffer.from(code, 'base64').toString('base64') === code.replaceAll('\n', '');
    return isEncoded ? code.replaceAll('\n', '') : Buffer.from(code).toString('base64');
  },
};

export const script = attribute({ codec: userData });

const dynamicSize = block(same('base_size', 'resource', 'size_per_resource_unit'));

const machine = (moreEbs: Body): Body => ({
  ...same('name', 'image_id', 'instance_types', 'preferred_spot_types', 'subnet_ids', 'restrict_scale_down'),
  iam_instance_profile: attribute({ codec: instanceProfile }),
  user_data: script,
  images: blocks({ image_id: at('/id') }),
  tags: blocks({ key: at('/tagKey'), value: at('/tagValue') }),
  block_device_mappings: blocks({
    ...same('device_name', 'no_device'),
    ebs: block({
      ...same(
        'volume_type',
        'volume_size',
        'iops',
        'throughput',
        'encrypted',
        'kms_key_id',
        'snapshot_id',
        'delete_on_termination',
      ),
      dynamic_volume_size: dynamicSize,
      ...moreEbs,
    }),
  }),
  instance_metadata_options: block(same('http_tokens', 'http_put_response_hop_limit')),
});

export const awsBody: Body = {
  ...machine({ dynamic_iops: dynamicSize }),
  security_groups: at('/securityGroupIds'),
  preferred_od_types: at('/preferredOnDemandTypes'),
  reserved_enis: at('/reservedENIs'),
  ...same('root_volume_size', 'associate_public_ip_address'),
  instance_types_filters: block({
    ...sizeFilters('Vcpu'),
    ...same('min_gpu', 'max_gpu', 'min_enis', 'min_network_performance', 'max_network_performance'),
    ...same('categories', 'include_families', 'exclude_families', 'exclude_metal'),
    ...same('disk_types', 'root_device_types', 'virtualization_types'),
    hypervisor: attribute({ pulumi: 'hypervisors' }),
    is_ena_supported: attribute({ codec: quoted }),
  }),
  resource_limits: block(same('min_instance_count', 'max_instance_count'), { pulumiList: 'resourceLimits' }),
  strategy: block(
    {
      ...same('spot_percentage', 'draining_timeout', 'utilize_commitments', 'utilize_reserved_instances'),
      // The vendor's own example calls it `cluster_orientation`.
      orientation: block(same('availability_vs_cost'), { alias: 'cluster_orientation' }),
    },
    { pulumiList: 'strategies' },
  ),
  ...kubernetesLaunchSpec,
  startup_taints: blocks(taint),
  autoscale_down: block(
    {
      ...same('max_scale_down_percentage'),
      is_aggressive_scale_down_enabled: at('/aggressiveScaleDown/isEnabled'),
    },
    { path: '/autoScale/down', pulumiList: 'autoscaleDowns' },
  ),
  optimization_windows: block(
    { ...same('is_enabled'), windows: blocks(same('cron_expression', 'duration', 'effects')) },
    { path: '/scheduling/optimizationWindows' },
  ),
  load_balancers: blocks(same('type', 'name', 'arn')),
  elastic_ip_pool: block(
    { tag_selector: block(same('tag_key', 'tag_value')) },
    { pulumiList: 'elasticIpPools' },
  ),
  ephemeral_storage: block(
    { ephemeral_storage_device_name: at('/deviceName') },
    { pulumiList: 'ephemeralStorages' },
  ),
  instance_store_policy: block({ instance_store_policy_type: at('/type') }),
  delete_options: ignored('it is chosen when the group is deleted, and never stored'),
};

export const ecsBody: Body = {
  ...machine({}),
  ...same('security_group_ids'),
  attributes: blocks(pair),
  strategy: block(same('spot_percentage'), { pulumiList: 'strategies' }),
  ...headroomsAndTasks(same('cpu_per_unit', 'memory_per_unit', 'num_of_units')),
};
