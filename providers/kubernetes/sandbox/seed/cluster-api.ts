import { machineDeployments } from '../kinds/machine-deployment.ts';
import type { SeedObject } from './seed-object.ts';

const clusterName = 'billing-berlin';
const labels = { 'cluster.x-k8s.io/cluster-name': clusterName };
const template = (domain: string, kind: string) => ({
  apiGroup: `${domain}.cluster.x-k8s.io`,
  kind,
  name: `${clusterName}-workers`,
});

export const clusterApi: SeedObject[] = [
  {
    definition: machineDeployments,
    ageInDays: 34,
    metadata: { name: `${clusterName}-md-0`, namespace: 'clusters', labels },
    spec: {
      clusterName,
      replicas: 3,
      selector: { matchLabels: labels },
      rollout: { strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } } },
      template: {
        metadata: { labels },
        spec: {
          clusterName,
          version: 'v1.33.4',
          infrastructureRef: template('infrastructure', 'IonosCloudMachineTemplate'),
          bootstrap: { configRef: template('bootstrap', 'KubeadmConfigTemplate') },
        },
      },
    },
  },
];
