// From main.tf in github.com/castai/terraform-castai-eks-cluster, -gke-cluster and -aks.
import type { Body } from '../../kit/code/mapping.ts';
import { into, type VendorModule } from '../../kit/code/modules.ts';
import { configurationBody } from './configuration.ts';

/** An entry of `node_configurations` has the settings of its cloud beside the others. */
function clusterModule(name: string, cloud: string, dropped?: string[]): VendorModule {
  const block = configurationBody[cloud];
  const settings: Body = block?.sort === 'block' ? block.body : {};
  const unknown = 'CAST AI gives a configuration its id';
  return {
    registry: `castai/${name}/castai`,
    repository: `castai/terraform-castai-${name}`,
    resources: [
      {
        type: 'castai_node_configuration',
        each: 'node_configurations',
        inputs: into(cloud, Object.keys(settings)),
      },
      {
        type: 'castai_node_template',
        each: 'node_templates',
        inputs: { configuration_name: { to: 'configuration_id', unknown } },
        dropped,
      },
    ],
  };
}

export const modules: VendorModule[] = [
  clusterModule('eks-cluster', 'eks', [
    'custom_instances_enabled',
    'custom_instances_with_extended_memory_enabled',
    'rebalancing_config_min_nodes',
    'price_adjustment_configuration',
    'constraints.os',
    'constraints.max_price_per_cpu',
    'constraints.dedicated_node_affinity',
    'gpu.sharing_strategy',
    'gpu.user_managed_gpu_drivers',
  ]),
  clusterModule('gke-cluster', 'gke'),
  clusterModule('aks', 'aks'),
];
