import { at, attribute, block, blocks, ignored, same, type Body } from '../../kit/code/mapping.ts';
import { TEMPLATE } from '../schemas/clusters/aks.ts';
import { LAUNCH } from '../schemas/clusters/common.ts';
import { aksBody } from './aks.ts';
import { awsBody, ecsBody } from './aws.ts';
import {
  backendServices,
  bodyOf,
  capacity,
  headroom,
  logging,
  only,
  shutdownHours,
  under,
  updatePolicy,
} from './common.ts';
import { gkeBody } from './gke.ts';

const roll = same('batch_size_percentage', 'batch_min_healthy_percentage', 'comment', 'respect_pdb');
const task = same('is_enabled', 'cron_expression', 'task_type');
const resourceLimits = block({ max_vcpu: at('/maxVCpu'), ...same('max_memory_gib') });

const down: Body = {
  ...same('evaluation_periods', 'max_scale_down_percentage'),
  is_aggressive_scale_down_enabled: at('/aggressiveScaleDown/isEnabled'),
};

const autoscaler = (body: Body): Body => ({
  autoscaler: block(
    { ...same('enable_automatic_and_manual_headroom'), resource_limits: resourceLimits, ...body },
    { path: '/autoScaler' },
  ),
});

const switches = same('is_enabled', 'is_auto_config', 'cooldown', 'auto_headroom_percentage');

const scheduledTask = (tasks: Body, more: Body = {}): Body => ({
  scheduled_task: block(
    { shutdown_hours: block(shutdownHours), tasks: blocks({ ...task, ...tasks }), ...more },
    { path: '/scheduling', pulumiList: 'scheduledTasks' },
  ),
});

const allowedTypes = (filters: Body): Body =>
  under('/compute/instanceTypes', {
    whitelist: attribute({ pulumi: 'whitelists' }),
    blacklist: attribute({ pulumi: 'blacklists' }),
    filters: block(filters),
  });

const onEc2: Body = {
  ...same('name', 'region'),
  ...capacity,
  subnet_ids: at('/compute/subnetIds'),
  ...allowedTypes({ ...bodyOf(awsBody.instance_types_filters), ...same('architectures') }),
  instanceTypes: ignored("Spot's provider has no such block: put what is inside it directly in the resource"),
  ...under(LAUNCH, {
    ...only(awsBody, 'image_id', 'user_data', 'iam_instance_profile', 'tags', 'instance_metadata_options'),
    ...same('associate_public_ip_address', 'monitoring', 'ebs_optimized', 'use_as_template_only'),
  }),
  ...under('/strategy', {
    ...same('spot_percentage', 'draining_timeout', 'utilize_reserved_instances', 'utilize_commitments'),
    fallback_to_ondemand: at('/fallbackToOd'),
    cluster_orientation: block(same('availability_vs_cost'), { pulumiList: 'clusterOrientations' }),
  }),
  logging: logging('s3'),
  update_policy: updatePolicy,
};

const once = ignored('it is done once, and never stored; list load balancers under load_balancers');

export const awsClusterBody: Body = {
  ...onEc2,
  controller_id: at('/controllerClusterId'),
  ...under(LAUNCH, {
    ...only(awsBody, 'security_groups', 'root_volume_size', 'block_device_mappings', 'reserved_enis'),
    ...only(awsBody, 'load_balancers', 'startup_taints', 'instance_store_policy'),
    ...same('associate_ipv6_address', 'primary_ipv6', 'health_check_unhealthy_duration_before_replacement'),
    key_name: at('/keyPair'),
    resource_tag_specification: block(
      { should_tag_volumes: at('/volumes/shouldTag') },
      { pulumiList: 'resourceTagSpecifications' },
    ),
  }),
  ...under('/strategy', same('grace_period', 'max_replacement_limit_percentage', 'spread_nodes_by')),
  ...autoscaler({
    autoscale_is_enabled: at('/isEnabled'),
    autoscale_is_auto_config: at('/isAutoConfig'),
    autoscale_cooldown: at('/cooldown'),
    ...same('auto_headroom_percentage', 'extended_resource_definitions'),
    autoscale_headroom: block(headroom, { path: '/headroom' }),
    autoscale_down: block(down, { path: '/down' }),
  }),
  ...scheduledTask(
    {
      parameters: block({
        parameters_cluster_roll: block(roll, { path: '/clusterRoll' }),
        ami_auto_update: block({
          ...same('patch', 'minor_version', 'apply_roll'),
          ami_auto_update_cluster_roll: block(roll, { path: '/clusterRoll' }),
        }),
      }),
    },
    { optimization_windows: block(bodyOf(awsBody.optimization_windows)) },
  ),
  attach_load_balancer: { ...once, pulumi: 'attachLoadBalancers' },
  detach_load_balancer: { ...once, pulumi: 'detachLoadBalancers' },
};

export const ecsClusterBody: Body = {
  ...onEc2,
  ...same('cluster_name'),
  ...under(LAUNCH, { ...only(ecsBody, 'security_group_ids', 'block_device_mappings'), ...same('key_pair') }),
  optimize_images: block(same('should_optimize_ecs_ami', 'perform_at', 'time_windows'), {
    path: '/compute/optimizeImages',
  }),
  ...autoscaler({
    ...switches,
    ...same('should_scale_down_non_service_tasks'),
    headroom: block(same('cpu_per_unit', 'memory_per_unit', 'num_of_units')),
    down: block(same('max_scale_down_percentage')),
  }),
  ...scheduledTask({}),
};

export const gkeClusterBody: Body = {
  cluster_name: at('/gke/clusterName'),
  location: at('/gke/masterLocation'),
  ...same('controller_cluster_id'),
  ...capacity,
  ...allowedTypes(bodyOf(gkeBody.filters)),
  backend_services: backendServices('/compute/backendServices'),
  ...under(LAUNCH, {
    ...only(gkeBody, 'root_volume_type', 'shielded_instance_config'),
    ...same('use_as_template_only'),
  }),
  auto_update: block(same('is_enabled'), { pulumiList: 'autoUpdates' }),
  strategy: block(
    same(
      'preemptible_percentage',
      'scaling_orientation',
      'provisioning_model',
      'draining_timeout',
      'should_utilize_commitments',
    ),
    { pulumiList: 'strategies' },
  ),
  ...autoscaler({ ...switches, headroom: block(headroom), down: block(down) }),
  ...scheduledTask({ task_parameters: block({ cluster_roll: block(roll) }, { path: '/parameters' }) }),
  update_policy: updatePolicy,
};

const { name: _name, scheduling: _scheduling, restrict_scale_down: _groupsOnly, ...aksTemplate } = aksBody;
const aksRoll = { ...roll, ...same('respect_restrict_scale_down') };

export const aksClusterBody: Body = {
  ...same('name', 'controller_cluster_id'),
  aks_cluster_name: at('/aks/clusterName'),
  aks_region: at('/aks/region'),
  aks_resource_group_name: at('/aks/resourceGroupName'),
  aks_infrastructure_resource_group_name: at('/aks/infrastructureResourceGroupName'),
  ...under(TEMPLATE, {
    ...aksTemplate,
    vng_template_scheduling: block(
      {
        vng_template_shutdown_hours: block(shutdownHours, {
          path: '/shutdownHours',
          alias: 'shutdown_hours',
        }),
      },
      { path: '/scheduling' },
    ),
  }),
  ...autoscaler({
    autoscale_is_enabled: at('/isEnabled'),
    autoscale_down: block(same('max_scale_down_percentage'), { path: '/down' }),
    autoscale_headroom: block({ automatic: block(same('is_enabled', 'percentage')) }, { path: '/headroom' }),
  }),
  health: block(
    same(
      'grace_period',
      'should_replace_unhealthy_instances',
      'health_check_unhealthy_duration_before_replacement',
    ),
  ),
  scheduling: block({
    shutdown_hours: block(shutdownHours),
    suspension_hours: block(shutdownHours),
    tasks: blocks({
      ...task,
      parameters: block({
        parameters_cluster_roll: block({ ...aksRoll, ...same('vng_ids') }, { path: '/clusterRoll' }),
        parameters_upgrade_config: block(
          { ...same('apply_roll', 'scope_version'), roll_parameters: block(aksRoll) },
          { path: '/upgradeConfig' },
        ),
      }),
    }),
  }),
  logging: logging('azure_blob'),
};
