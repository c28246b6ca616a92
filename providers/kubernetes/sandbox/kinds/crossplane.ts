import type { JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { objectAt, textAt } from '../../../kit/read.ts';
import {
  array,
  boolean,
  column,
  condition,
  conditionColumn,
  number,
  object,
  oneOf,
  rules,
  string,
  stringMap,
  type Definition,
} from '../definition.ts';

const strings = array(string);
const blocks = (properties: Record<string, Schema>): Schema => array(object(properties));
const reference = object({ name: string }, { required: ['name'] });

/** A managed resource. As in Crossplane, rules stand in for `required`, since either block may hold a field. */
function managed(
  plural: string,
  kind: string,
  parameters: Record<string, Schema>,
  needed: string[],
): Definition {
  const writes = "self.managementPolicies.exists(action, action in ['*', 'Create', 'Update'])";
  const demands = needed.map((key) => [
    `spec.forProvider.${key} is a required parameter`,
    `has(self.forProvider.${key}) || (has(self.initProvider) && has(self.initProvider.${key})) || !${writes}`,
  ]);
  const block = object({
    clusterId: string,
    clusterIdRef: reference,
    clusterIdSelector: object({ matchLabels: stringMap }),
    ...parameters,
  });
  return {
    type: { group: 'castai.upbound.io', version: 'v1alpha1', plural, kind, namespaced: false },
    spec: object(
      {
        forProvider: block,
        initProvider: block,
        deletionPolicy: oneOf(['Orphan', 'Delete'], { default: 'Delete' }),
        managementPolicies: array(oneOf(['Observe', 'Create', 'Update', 'Delete', 'LateInitialize', '*']), {
          default: ['*'],
        }),
        providerConfigRef: { ...reference, default: { name: 'default' } },
      },
      { required: ['forProvider'], ...rules(Object.fromEntries(demands)) },
    ),
    columns: [
      conditionColumn('SYNCED', 'Synced'),
      conditionColumn('READY', 'Ready'),
      column('EXTERNAL-NAME', '/metadata/annotations/crossplane.io~1external-name'),
    ],
    finalizer: 'finalizer.managedresource.crossplane.io',
    reconcile,
  };
}

/** The CRD takes any disk size, so CAST AI's refusal arrives afterwards, in `Synced`. */
function reconcile(resource: JsonObject): JsonObject {
  const wanted = objectAt(resource, '/spec/forProvider');
  const fault =
    Number(wanted.minDiskSize) < 30 ? 'update failed: min_disk_size must be at least 30' : undefined;
  const id =
    textAt(resource, '/metadata/annotations/crossplane.io~1external-name') ??
    textAt(resource, '/metadata/uid') ??
    '';
  return {
    atProvider: fault ? objectAt(resource, '/status/atProvider') : { id, ...wanted },
    conditions: [
      condition(resource, 'Synced', fault ? 'ReconcileError' : 'ReconcileSuccess', fault),
      condition(resource, 'Ready', 'Available'),
    ],
  };
}

export const nodeConfigurations = managed(
  'nodeconfigurations',
  'NodeConfiguration',
  {
    name: string,
    subnets: strings,
    tags: stringMap,
    image: string,
    minDiskSize: number,
    diskCpuRatio: number,
    drainTimeoutSec: number,
    sshPublicKey: string,
    initScript: string,
    containerRuntime: string,
    kubeletConfig: string,
    dockerConfig: string,
    eks: blocks({
      instanceProfileArn: string,
      securityGroups: strings,
      eksImageFamily: string,
      volumeType: string,
      volumeIops: number,
      imdsV1: boolean,
      imdsHopLimit: number,
      targetGroup: blocks({ arn: string, port: number }),
    }),
    aks: blocks({
      aksImageFamily: string,
      maxPodsPerNode: number,
      osDiskType: string,
      ephemeralOsDisk: blocks({ placement: string, cache: string }),
    }),
    gke: blocks({
      diskType: string,
      maxPodsPerNode: number,
      networkTags: strings,
      secondaryIpRange: blocks({ rangeName: string }),
    }),
    kops: blocks({ keyPairId: string }),
  },
  ['name', 'subnets'],
);

export const nodeTemplates = managed(
  'nodetemplates',
  'NodeTemplate',
  {
    name: string,
    configurationId: string,
    configurationIdRef: reference,
    isEnabled: boolean,
    isDefault: boolean,
    shouldTaint: boolean,
    customLabels: stringMap,
    customTaints: blocks({ key: string, value: string, effect: string }),
    rebalancingConfigMinNodes: number,
    constraints: blocks({
      architectures: strings,
      instanceFamilies: blocks({ include: strings, exclude: strings }),
      azs: strings,
      minCpu: number,
      maxCpu: number,
      minMemory: number,
      maxMemory: number,
      onDemand: boolean,
      spot: boolean,
      useSpotFallbacks: boolean,
      fallbackRestoreRateSeconds: number,
      spotInterruptionPredictionsEnabled: boolean,
      spotInterruptionPredictionsType: string,
      computeOptimizedState: string,
    }),
  },
  ['name'],
);
