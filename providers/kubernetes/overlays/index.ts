import { machineDeployment } from './cluster-api/machine-deployment.ts';
import { nodeConfiguration } from './crossplane/node-configuration.ts';
import { nodeTemplate } from './crossplane/node-template.ts';
import { ionosCluster } from './ionos/cluster.ts';
import { ionosMachineTemplate } from './ionos/machine-template.ts';
import { aksNodeClass } from './karpenter/aks-node-class.ts';
import { ec2NodeClass } from './karpenter/ec2-node-class.ts';
import { nodePool } from './karpenter/node-pool.ts';
import type { Overlay } from './overlay.ts';

/** The well-known kinds, which every connection looks for. */
export const overlays: Overlay[] = [
  nodePool,
  ec2NodeClass,
  aksNodeClass,
  nodeConfiguration,
  nodeTemplate,
  machineDeployment,
  ionosCluster,
  ionosMachineTemplate,
];

export const overlayFor = (id: string): Overlay | undefined => overlays.find((overlay) => overlay.id === id);
