import { words, type Codec } from '../../kit/code/codecs.ts';
import { at, attribute, block, blocks, same, type Body } from '../../kit/code/mapping.ts';
import { notInCrossplane } from './configuration.ts';

/** Only these, none of these, or either. */
const threeStates = words({ enabled: true, disabled: false });
const optIn = words({ enabled: 'ENABLED', disabled: 'DISABLED' }, ['NOT_SET']);
/** The deprecated booleans, whose `false` was also their default and so asks for nothing. */
const onlyIfTrue: Codec = {
  toCode: () => undefined,
  fromCode: (code) => (code === false ? undefined : code),
};
/** Terraform has no unset number; the provider sends 0 as "no limit". */
const limit = attribute({
  codec: {
    toCode: (wire) => wire,
    fromCode: (code) => (Number(code) === 0 ? undefined : Number(code) || code),
  },
});

const constraints: Body = {
  ...same('on_demand', 'spot', 'use_spot_fallbacks', 'fallback_restore_rate_seconds'),
  ...same('enable_spot_diversity', 'spot_diversity_price_increase_limit_percent'),
  spot_reliability_enabled: at('/enableSpotReliability'),
  ...same('spot_reliability_price_increase_limit_percent'),
  ...same('spot_interruption_predictions_enabled', 'spot_interruption_predictions_type'),
  min_cpu: limit,
  max_cpu: limit,
  min_memory: limit,
  max_memory: limit,
  max_price_per_cpu: attribute(notInCrossplane),
  ...same('architectures'),
  architecture_priority: attribute({ pulumi: 'architecturePriorities' }),
  ...same('os', 'azs', 'cpu_manufacturers', 'is_gpu_only'),
  compute_optimized_state: at('/computeOptimized', threeStates),
  storage_optimized_state: at('/storageOptimized', threeStates),
  compute_optimized: attribute({ codec: onlyIfTrue }),
  storage_optimized: attribute({ codec: onlyIfTrue }),
  bare_metal: attribute({ codec: words({ true: true, false: false }, ['unspecified']) }),
  burstable_instances: at('/burstable', optIn),
  customer_specific: attribute({ codec: optIn }),
  instance_families: block({
    include: attribute({ pulumi: 'includes' }),
    exclude: attribute({ pulumi: 'excludes' }),
  }),
  gpu: block({
    ...same('manufacturers', 'include_names', 'exclude_names'),
    min_count: limit,
    max_count: limit,
    fractional_gpus: attribute({ codec: optIn, ...notInCrossplane }),
  }),
  custom_priority: blocks(
    { instance_families: at('/families'), ...same('spot', 'on_demand') },
    { pulumi: 'customPriorities' },
  ),
  resource_limits: block(same('cpu_limit_enabled', 'cpu_limit_max_cores')),
  dedicated_node_affinity: blocks(
    {
      ...same('name', 'az_name', 'instance_types'),
      cpus_per_gpu: attribute(notInCrossplane),
      min_gpus_per_node: attribute(notInCrossplane),
      max_cpu: attribute(notInCrossplane),
      affinity: blocks(
        {
          ...same('key'),
          operator: attribute({ codec: words({ In: 'IN' }) }),
          ...same('values'),
        },
        { pulumi: 'affinities' },
      ),
    },
    { pulumi: 'dedicatedNodeAffinities' },
  ),
  aws: block(
    { capacity_reservations: blocks(same('id', 'type', 'capacity_resource_group_arn')) },
    notInCrossplane,
  ),
};

const sharingStrategy = words(
  { 'time-slicing': 'GPU_SHARING_STRATEGY_TIME_SLICING', mps: 'GPU_SHARING_STRATEGY_MPS' },
  ['GPU_SHARING_STRATEGY_UNSPECIFIED'],
);

export const templateBody: Body = {
  ...same('name', 'configuration_id', 'is_default', 'is_enabled', 'should_taint', 'clm_enabled'),
  ...same('custom_instances_enabled', 'custom_instances_with_extended_memory_enabled'),
  rebalancing_config_min_nodes: at('/rebalancingConfig/minNodes'),
  edge_location_ids: attribute(notInCrossplane),
  ...same('custom_labels'),
  custom_taints: blocks(same('key', 'value', 'effect')),
  constraints: block(constraints),
  gpu: block({
    sharing_strategy: attribute({ codec: sharingStrategy, ...notInCrossplane }),
    ...same('default_shared_clients_per_gpu', 'enable_time_sharing'),
    user_managed_gpu_drivers: attribute(notInCrossplane),
    sharing_configuration: blocks(same('shared_clients_per_gpu'), {
      keyName: 'gpu_name',
      pulumi: 'sharingConfigurations',
    }),
  }),
  price_adjustment_configuration: block(same('instance_type_adjustments'), notInCrossplane),
};
