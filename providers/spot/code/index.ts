// Names from github.com/spotinst/terraform-provider-spotinst, docs/resources, and github.com/pulumi/pulumi-spotinst.
import type { Body, CodeMapping } from '../../kit/code/mapping.ts';
import { documentOf } from '../wire.ts';
import { aksBody } from './aks.ts';
import { awsBody, ecsBody } from './aws.ts';
import { beanstalkBody } from './beanstalk.ts';
import { aksClusterBody, awsClusterBody, ecsClusterBody, gkeClusterBody } from './clusters.ts';
import { awsGroupBody, azureGroupBody, gcpGroupBody } from './elastigroups.ts';
import { gkeBody } from './gke.ts';

function resource(
  terraform: string,
  pulumiClass: string,
  body: Body,
  more: Partial<CodeMapping>,
): CodeMapping {
  const pulumi = { package: '@pulumi/spotinst', class: pulumiClass };
  return { terraform, pulumi, body, unsetNumber: -1, fromWire: documentOf, ...more };
}

const launchSpec = { parentAttribute: 'ocean_id', wrapper: 'launchSpec' };
const importable = { ...launchSpec, importId: '{id}' };
const group = { wrapper: 'group' };
const cluster = { wrapper: 'cluster' };
const importableCluster = { ...cluster, importId: '{id}' };

export const code: Record<string, CodeMapping> = {
  'aks-vng': resource('spotinst_ocean_aks_np_virtual_node_group', 'azure.OceanNpVirtualNodeGroup', aksBody, {
    ...launchSpec,
    wrapper: 'virtualNodeGroup',
  }),
  'aws-vng': resource('spotinst_ocean_aws_launch_spec', 'aws.OceanLaunchSpec', awsBody, importable),
  'gke-vng': resource('spotinst_ocean_gke_launch_spec', 'gke.OceanLaunchSpec', gkeBody, launchSpec),
  'ecs-vng': resource('spotinst_ocean_ecs_launch_spec', 'ecs.OceanLaunchSpec', ecsBody, importable),
  'beanstalk-group': resource('spotinst_elastigroup_aws_beanstalk', 'aws.Beanstalk', beanstalkBody, {
    wrapper: 'group',
  }),
  'aks-cluster': resource('spotinst_ocean_aks_np', 'azure.OceanNp', aksClusterBody, cluster),
  'aws-cluster': resource('spotinst_ocean_aws', 'aws.Ocean', awsClusterBody, importableCluster),
  'gke-cluster': resource('spotinst_ocean_gke_import', 'gke.OceanImport', gkeClusterBody, cluster),
  'ecs-cluster': resource('spotinst_ocean_ecs', 'ecs.Ocean', ecsClusterBody, importableCluster),
  'aws-group': resource('spotinst_elastigroup_aws', 'aws.Elastigroup', awsGroupBody, group),
  'gcp-group': resource('spotinst_elastigroup_gcp', 'gcp.Elastigroup', gcpGroupBody, group),
  'azure-group': resource('spotinst_elastigroup_azure_v3', 'ElastigroupAzureV3', azureGroupBody, group),
};
