import type { Schema } from '#core/schema/types.ts';
import { object, string, type Definition } from '../definition.ts';
import { aksNodeClasses } from './aks-node-class.ts';
import { nodeConfigurations, nodeTemplates } from './crossplane.ts';
import { ec2NodeClasses } from './ec2-node-class.ts';
import { ionosClusters, ionosMachineTemplates } from './ionos.ts';
import { machineDeployments } from './machine-deployment.ts';
import { nodePools } from './node-pool.ts';
import { warmPools } from './warm-pool.ts';

export const definitions: Definition[] = [
  nodePools,
  ec2NodeClasses,
  nodeConfigurations,
  nodeTemplates,
  ionosClusters,
  ionosMachineTemplates,
  warmPools,
  aksNodeClasses,
  machineDeployments,
];

export const schemaOf = ({ spec }: Definition): Schema =>
  object(
    {
      apiVersion: string,
      kind: string,
      metadata: { type: 'object' },
      spec,
      status: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
    },
    { required: ['spec'] },
  );
