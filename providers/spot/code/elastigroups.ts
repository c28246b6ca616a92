import { strings } from '../../kit/facts.ts';
import { quoted, words, type Codec } from '../../kit/code/codecs.ts';
import { at, attribute, block, blocks, ignored, same, type Body } from '../../kit/code/mapping.ts';
import { LAUNCH } from '../schemas/clusters/common.ts';
import { objectsAt, textAt } from '../wire.ts';
import { awsBody, instanceProfile, script } from './aws.ts';
import { beanstalkBody } from './beanstalk.ts';
import { backendServices, bodyOf, capacity, logging, only, pair, under, updatePolicy } from './common.ts';
import { gkeBody } from './gke.ts';

/** Numbers on the wire, strings in code. */
const inQuotes = (...names: string[]): Body =>
  Object.fromEntries(names.map((name) => [name, attribute({ codec: quoted })]));

const common: Body = { ...same('name', 'description'), ...capacity };

const metric: Body = {
  ...same(
    'policy_name',
    'source',
    'namespace',
    'metric_name',
    'statistic',
    'unit',
    'period',
    'evaluation_periods',
    'cooldown',
  ),
  dimensions: blocks(same('name', 'value')),
};

function policies(more: Body): Body {
  const policy = { ...metric, ...same('operator', 'threshold'), ...more };
  return {
    scaling_up_policy: blocks(policy, { path: '/scaling/up', pulumi: 'scalingUpPolicies' }),
    scaling_down_policy: blocks(policy, { path: '/scaling/down', pulumi: 'scalingDownPolicies' }),
  };
}

/** `zone:subnet:placement-group` in code, which has room for one subnet. */
const zones: Codec = {
  toCode: (wire) =>
    objectsAt(wire, '').map((zone) =>
      ['/name', '/subnetIds/0', '/placementGroupName']
        .map((path) => textAt(zone, path) ?? '')
        .join(':')
        .replace(/:+$/, ''),
    ),
  fromCode: (code) =>
    strings(code).map((zone) => {
      const [name = '', subnet, placementGroupName] = zone.split(':');
      return {
        name,
        ...(subnet && { subnetIds: [subnet] }),
        ...(placementGroupName && { placementGroupName }),
      };
    }),
};

/** One list on the wire, and one for each type in code. */
const balancers = (type: string, key: string): Codec => ({
  toCode(wire) {
    const found = objectsAt(wire, '').flatMap((balancer) =>
      balancer.type === type ? (balancer[key] ?? []) : [],
    );
    return found.length > 0 ? found : undefined;
  },
  fromCode: (code) =>
    strings(code).length > 0 ? strings(code).map((value) => ({ type, [key]: value })) : undefined,
});

const action = inQuotes(
  'adjustment',
  'min_target_capacity',
  'max_target_capacity',
  'minimum',
  'target',
  'maximum',
);
const range = (name: string, wire: string): Body => ({
  [`required_${name}_minimum`]: at(`/${wire}/minimum`),
  [`required_${name}_maximum`]: at(`/${wire}/maximum`),
});

const autoscale = (more: Body = {}): Body =>
  under('/autoScale', {
    autoscale_is_enabled: at('/isEnabled'),
    autoscale_cooldown: at('/cooldown'),
    autoscale_headroom: block(same('cpu_per_unit', 'memory_per_unit', 'num_of_units'), { path: '/headroom' }),
    autoscale_down: block(same('evaluation_periods', 'max_scale_down_percentage'), { path: '/down' }),
    ...more,
  });

const autoConfig = { autoscale_is_auto_config: at('/isAutoConfig') };
const plainDown = { autoscale_down: block(same('evaluation_periods'), { path: '/down' }) };
const manager = same('master_host', 'master_port');
const secretIfSet = attribute({ optional: true });

const integrations: Body = {
  integration_ecs: block(
    {
      ...same('cluster_name'),
      ...autoscale({
        ...autoConfig,
        autoscale_scale_down_non_service_tasks: at('/shouldScaleDownNonServiceTasks'),
        autoscale_attributes: blocks(pair, { path: '/attributes' }),
      }),
      batch: block(same('job_queue_names')),
    },
    { path: '/ecs' },
  ),
  integration_codedeploy: block(
    {
      cleanup_on_failure: at('/cleanUpOnFailure'),
      ...same('terminate_instance_on_failure'),
      deployment_groups: blocks(same('application_name', 'deployment_group_name')),
    },
    { path: '/codeDeploy' },
  ),
  integration_route53: block(
    {
      domains: blocks({
        ...same('hosted_zone_id', 'record_set_type'),
        spotinst_acct_id: at('/spotinstAccountId'),
        record_sets: blocks(same('name', 'use_public_ip', 'use_public_dns')),
      }),
    },
    { path: '/route53' },
  ),
  integration_rancher: block(same('master_host', 'access_key', 'secret_key', 'version'), {
    path: '/rancher',
  }),
  integration_kubernetes: block(
    {
      ...same('integration_mode', 'cluster_identifier', 'api_server'),
      token: secretIfSet,
      ...autoscale({ ...autoConfig, autoscale_labels: blocks(pair, { path: '/labels' }) }),
    },
    { path: '/kubernetes' },
  ),
  integration_nomad: block(
    {
      ...manager,
      acl_token: secretIfSet,
      ...autoscale({ ...plainDown, autoscale_constraints: blocks(pair, { path: '/constraints' }) }),
    },
    { path: '/nomad' },
  ),
  integration_docker_swarm: block({ ...manager, ...autoscale() }, { path: '/dockerSwarm' }),
  integration_mesosphere: ignored("Spot's API specification no longer has it"),
  integration_gitlab: ignored("Spot's API specification no longer has it"),
  integration_beanstalk: ignored('such a group is a Beanstalk group, which is a kind of its own'),
};

const waits = ignored('only Terraform acts on it');

export const awsGroupBody: Body = {
  ...common,
  ...only(beanstalkBody, 'region', 'product', 'instance_types_spot', 'scheduled_task'),
  capacity_unit: at('/capacity/unit'),
  ...under('/strategy', {
    orientation: at('/availabilityVsCost'),
    spot_percentage: at('/risk'),
    ondemand_count: at('/onDemandCount'),
    fallback_to_ondemand: at('/fallbackToOd'),
    consider_od_pricing: at('/considerODPricing'),
    ...same('draining_timeout', 'utilize_reserved_instances', 'utilize_commitments', 'restrict_single_az'),
    ...same('max_replacements_percentage', 'minimum_instance_lifetime'),
    revert_to_spot: block(same('perform_at', 'time_windows')),
    scaling_strategy: block(same('termination_policy', 'terminate_at_end_of_billing_hour'), {
      pulumiList: 'scalingStrategies',
    }),
    signal: blocks(same('name', 'timeout'), { path: '/signals', pulumi: 'signals' }),
    persist_root_device: at('/persistence/shouldPersistRootDevice'),
    persist_block_devices: at('/persistence/shouldPersistBlockDevices'),
    persist_private_ip: at('/persistence/shouldPersistPrivateIp'),
    block_devices_mode: at('/persistence/blockDevicesMode'),
  }),
  ...under('/compute', {
    availability_zones: attribute({ codec: zones }),
    ...same('preferred_availability_zones', 'subnet_ids', 'elastic_ips', 'private_ips'),
  }),
  ...under('/compute/instanceTypes', {
    instance_types_ondemand: at('/ondemand'),
    ...same('on_demand_types'),
    instance_types_preferred_spot: attribute({
      path: '/preferredSpot',
      pulumi: 'instanceTypesPreferredSpots',
    }),
    instance_types_weights: blocks(
      { ...same('instance_type'), weight: at('/weightedCapacity') },
      { path: '/weights' },
    ),
    resource_requirements: block(
      {
        ...range('vcpu', 'requiredVCpu'),
        ...range('memory', 'requiredMemory'),
        ...range('gpu', 'requiredGpu'),
        ...same('excluded_instance_types', 'excluded_instance_families', 'excluded_instance_generations'),
      },
      { pulumiList: 'resourceRequirements' },
    ),
  }),
  ...under(LAUNCH, {
    ...only(awsBody, 'image_id', 'user_data', 'security_groups', 'tags'),
    images: block(
      { image: blocks(same('id'), { path: '/images', pulumi: 'images' }) },
      { path: '', pulumiList: 'images' },
    ),
    shutdown_script: script,
    iam_instance_profile: at('/iamRole', instanceProfile),
    key_name: at('/keyPair'),
    enable_monitoring: at('/monitoring'),
    placement_tenancy: at('/tenancy'),
    cpu_credits: at('/creditSpecification/cpuCredits'),
    ...same('ebs_optimized', 'auto_healing', 'health_check_type', 'health_check_grace_period'),
    ...same('health_check_unhealthy_duration_before_replacement'),
    elastic_load_balancers: at('/loadBalancersConfig/loadBalancers', balancers('CLASSIC', 'name')),
    target_group_arns: at('/loadBalancersConfig/loadBalancers', balancers('TARGET_GROUP', 'arn')),
    cpu_options: block(same('threads_per_core')),
    metadata_options: block({
      ...same('http_tokens', 'http_put_response_hop_limit'),
      instance_metadata_tags: attribute({ codec: words({ enabled: 'Enabled', disabled: 'Disabled' }) }),
    }),
    resource_tag_specification: block(
      Object.fromEntries(
        ['volumes', 'snapshots', 'enis', 'amis'].map((what) => [
          `should_tag_${what}`,
          at(`/${what}/shouldTag`),
        ]),
      ),
      { pulumiList: 'resourceTagSpecifications' },
    ),
    ebs_block_device: blocks(
      { ...same('device_name'), ...under('/ebs', bodyOf(bodyOf(awsBody.block_device_mappings).ebs)) },
      { path: '/blockDeviceMappings', pulumi: 'ebsBlockDevices' },
    ),
    network_interface: blocks(
      {
        ...inQuotes('device_index', 'secondary_private_ip_address_count'),
        ...same('description', 'network_interface_id', 'private_ip_address', 'delete_on_termination'),
        ...same('associate_public_ip_address', 'associate_ipv6_address'),
      },
      { path: '/networkInterfaces', pulumi: 'networkInterfaces' },
    ),
  }),
  ...policies({
    ...same('is_enabled'),
    action_type: at('/action/type'),
    ...under('/action', action),
    step_adjustment: blocks(
      { ...same('threshold'), action: block({ ...same('type'), ...action }) },
      { path: '/stepAdjustments', pulumi: 'stepAdjustments' },
    ),
  }),
  scaling_target_policy: blocks(
    {
      ...metric,
      ...same('target'),
      ...inQuotes('max_capacity_per_scale'),
      predictive_mode: at('/predictive/mode'),
    },
    { path: '/scaling/target', pulumi: 'scalingTargetPolicies' },
  ),
  multiple_metrics: block(
    {
      expressions: blocks(same('name', 'expression')),
      metrics: blocks({
        ...same('name', 'extended_statistic'),
        ...only(metric, 'metric_name', 'namespace', 'statistic', 'unit', 'dimensions'),
      }),
    },
    { path: '/scaling/multipleMetrics' },
  ),
  ...under('/thirdPartiesIntegration', integrations),
  logging: logging('s3'),
  ephemeral_block_device: {
    ...ignored('Fleetform reads only EBS devices; add it in the YAML view'),
    pulumi: 'ephemeralBlockDevices',
  },
  stateful_deallocation: ignored('it is chosen when the group is deleted, and never stored'),
  stateful_instance_action: {
    ...ignored('it is done once, and never stored'),
    pulumi: 'statefulInstanceActions',
  },
  wait_for_capacity: waits,
  wait_for_capacity_timeout: waits,
  update_policy: updatePolicy,
};

export const gcpGroupBody: Body = {
  ...common,
  ...under('/strategy', {
    ...same(
      'preemptible_percentage',
      'draining_timeout',
      'provisioning_model',
      'should_utilize_commitments',
      'optimization_windows',
    ),
    ondemand_count: attribute({ path: '/onDemandCount', alias: 'on_demand_count' }),
    fallback_to_ondemand: at('/fallbackToOd'),
    revert_to_preemptible: block(same('perform_at'), { pulumiList: 'revertToPreemptibles' }),
  }),
  ...under('/compute', {
    ...same('availability_zones', 'preferred_availability_zones'),
    subnets: blocks(same('region', 'subnet_names')),
    instance_types_ondemand: at('/instanceTypes/ondemand'),
    instance_types_preemptible: attribute({
      path: '/instanceTypes/preemptible',
      pulumi: 'instanceTypesPreemptibles',
    }),
    instance_types_custom: blocks(
      { vcpu: at('/vCPU'), memory_gib: at('/memoryGiB') },
      { path: '/instanceTypes/custom', pulumi: 'instanceTypesCustoms' },
    ),
    gpu: block(same('type', 'count'), { pulumiList: 'gpu' }),
    health_check_grace_period: at('/health/gracePeriod'),
    ...under('/health', same('auto_healing', 'health_check_type', 'unhealthy_duration')),
  }),
  ...under(LAUNCH, {
    startup_script: script,
    shutdown_script: script,
    ...same('service_account', 'instance_name_prefix', 'min_cpu_platform', 'ip_forwarding'),
    ...only(gkeBody, 'metadata', 'labels', 'tags', 'shielded_instance_config'),
    disks: blocks({
      ...same('device_name', 'boot', 'auto_delete', 'source', 'type', 'mode', 'interface'),
      initialize_params: block(
        { ...same('source_image', 'disk_type'), ...inQuotes('disk_size_gb') },
        { pulumiList: 'initializeParams' },
      ),
    }),
    network_interface: blocks(
      only(bodyOf(gkeBody.network_interfaces), 'network', 'access_configs', 'alias_ip_ranges'),
      {
        path: '/networkInterfaces',
        pulumi: 'networkInterfaces',
      },
    ),
    backend_services: backendServices('/backendServiceConfig/backendServices', {
      backend_balancing: block(same('backend_balancing_mode', 'max_rate_per_instance')),
    }),
  }),
  ...policies({ action_type: at('/action/type'), adjustment: at('/action/adjustment') }),
  scheduled_task: blocks(
    {
      ...same('task_type', 'cron_expression', 'is_enabled'),
      ...inQuotes('min_capacity', 'target_capacity', 'max_capacity'),
    },
    { path: '/scheduling/tasks', pulumi: 'scheduledTasks' },
  ),
  ...under('/thirdPartiesIntegration', {
    integration_docker_swarm: block(manager, { path: '/dockerSwarm' }),
    integration_gke: block(
      {
        cluster_id: at('/clusterIdentifier'),
        ...same('location', 'auto_update'),
        ...autoscale({ ...autoConfig, ...plainDown, autoscale_labels: blocks(pair, { path: '/labels' }) }),
      },
      { path: '/gke' },
    ),
  }),
};

const named = same('name', 'resource_group_name');
const disk = { size_gb: at('/sizeGB'), ...same('type') };

export const azureGroupBody: Body = {
  ...common,
  ...same('region', 'resource_group_name'),
  ...under('/strategy', {
    ...same(
      'spot_percentage',
      'on_demand_count',
      'draining_timeout',
      'availability_vs_cost',
      'optimization_windows',
    ),
    fallback_to_on_demand: at('/fallbackToOd'),
    revert_to_spot: block(same('perform_at')),
    signal: blocks(same('type', 'timeout'), { path: '/signals', pulumi: 'signals' }),
    capacity_reservation: block({
      ...same('should_utilize', 'utilization_strategy'),
      // A list on the wire, of which code holds one.
      capacity_reservation_groups: blocks(
        {
          crg_name: at('/name'),
          crg_resource_group_name: at('/resourceGroupName'),
          crg_should_prioritize: at('/shouldPrioritize'),
        },
        { single: true },
      ),
    }),
  }),
  ...under('/compute', {
    ...same('os', 'zones', 'preferred_zones'),
    vm_sizes: block({
      ...same('od_sizes', 'spot_sizes', 'preferred_spot_sizes', 'excluded_vm_sizes'),
      spot_size_attributes: block(
        same('min_cpu', 'max_cpu', 'min_memory', 'max_memory', 'min_storage', 'max_storage'),
      ),
    }),
  }),
  ...under(LAUNCH, {
    custom_data: script,
    user_data: script,
    shutdown_script: script,
    ...same('vm_name_prefix'),
    ...only(awsBody, 'tags'),
    image: block(
      {
        marketplace: block(same('publisher', 'offer', 'sku', 'version'), { pulumiList: 'marketplaces' }),
        custom: block({ image_name: at('/name'), ...same('resource_group_name') }, { pulumiList: 'customs' }),
        gallery_image: block(
          same('gallery_name', 'image_name', 'version', 'resource_group_name', 'spot_account_id'),
          {
            path: '/gallery',
            pulumiList: 'galleryImages',
          },
        ),
      },
      { pulumiList: 'images' },
    ),
    os_disk: block(disk),
    data_disk: blocks({ ...disk, ...same('lun') }, { path: '/dataDisks', pulumi: 'dataDisks' }),
    network: block({
      ...same('virtual_network_name', 'resource_group_name'),
      network_interfaces: blocks({
        ...same('subnet_name', 'is_primary', 'assign_public_ip', 'public_ip_sku', 'private_ip_addresses'),
        enable_ip_forwarding: at('/enableIPForwarding'),
        security_group: block(named, { pulumiList: 'securityGroups' }),
        application_security_group: blocks(named, {
          path: '/applicationSecurityGroups',
          pulumi: 'applicationSecurityGroups',
        }),
        // The vendor's own example writes `PrivateIPVersion`.
        additional_ip_configs: blocks(
          {
            ...same('name'),
            private_ip_version: attribute({ path: '/privateIpAddressVersion', alias: 'PrivateIPVersion' }),
          },
          { path: '/additionalIpConfigurations' },
        ),
        public_ips: ignored("only the vendor's reference has it, and not its provider's schema"),
      }),
    }),
    load_balancer: blocks(
      { ...named, ...same('type', 'sku', 'backend_pool_names') },
      { path: '/loadBalancersConfig/loadBalancers', pulumi: 'loadBalancers' },
    ),
    login: block({ ...same('user_name', 'ssh_public_key'), password: secretIfSet }),
    managed_service_identity: blocks(named, {
      path: '/managedServiceIdentities',
      pulumi: 'managedServiceIdentities',
    }),
    security: block({
      ...same(
        'security_type',
        'secure_boot_enabled',
        'confidential_os_disk_encryption',
        'encryption_at_host',
      ),
      vtpm_enabled: at('/vTpmEnabled'),
    }),
    secret: blocks(
      {
        source_vault: block(named, { pulumiList: 'sourceVaults' }),
        vault_certificates: blocks(same('certificate_url', 'certificate_store')),
      },
      { path: '/secrets', pulumi: 'secrets' },
    ),
    extensions: blocks({
      ...same(
        'name',
        'publisher',
        'type',
        'api_version',
        'minor_version_auto_upgrade',
        'enable_automatic_upgrade',
        'public_settings',
      ),
      protected_settings: secretIfSet,
      protected_settings_from_key_vault: block(same('source_vault', 'secret_url')),
    }),
    boot_diagnostics: block(
      { ...same('is_enabled', 'type'), storage_url: at('/storageUri') },
      { pulumiList: 'bootDiagnostics' },
    ),
    proximity_placement_groups: blocks(named),
  }),
  health: block(same('auto_healing', 'health_check_types', 'grace_period', 'unhealthy_duration')),
  ...policies({
    ...same('is_enabled'),
    action: block({ ...same('type'), ...inQuotes('adjustment', 'minimum', 'target', 'maximum') }),
  }),
  scheduling_task: blocks(
    {
      ...same('type', 'cron_expression', 'is_enabled'),
      ...inQuotes(
        'scale_min_capacity',
        'scale_target_capacity',
        'scale_max_capacity',
        'adjustment',
        'adjustment_percentage',
      ),
      ...inQuotes('batch_size_percentage', 'grace_period'),
    },
    { path: '/scheduling/tasks', pulumi: 'schedulingTasks' },
  ),
};
