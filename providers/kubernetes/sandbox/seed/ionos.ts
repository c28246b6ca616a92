import type { JsonObject } from '#core/json.ts';
import { hoursAgo } from '../definition.ts';
import { ionosClusters, ionosMachineTemplates } from '../kinds/ionos.ts';
import type { SeedObject } from './seed-object.ts';

const datacenterID = '8f2c6a14-3b7d-4e59-a0c8-51d9e6b4f273';
const credentialsRef = { name: 'ionos-credentials' };

const ofCluster = (cluster: string, name = cluster): JsonObject => ({
  name,
  namespace: 'clusters',
  labels: { 'cluster.x-k8s.io/cluster-name': cluster },
});

function machines(numCores: number, memoryMB: number, sizeGB: number): JsonObject {
  const image = { selector: { matchLabels: { os: 'ubuntu-24.04' }, resolutionPolicy: 'Newest' } };
  return {
    template: {
      spec: { datacenterID, numCores, memoryMB, disk: { image, sizeGB, diskType: 'SSD Standard' } },
    },
  };
}

export const ionos: SeedObject[] = [
  {
    definition: ionosClusters,
    ageInDays: 180,
    metadata: {
      ...ofCluster('billing-berlin'),
      ownerReferences: [
        {
          apiVersion: 'cluster.x-k8s.io/v1beta1',
          kind: 'Cluster',
          name: 'billing-berlin',
          uid: '2a7e5c90-6d14-4b38-9f02-e8c1b3d7a456',
          controller: true,
        },
      ],
    },
    spec: { location: 'de/txl', credentialsRef, controlPlaneEndpoint: { host: '203.0.113.24', port: 6443 } },
  },
  {
    definition: ionosClusters,
    ageInDays: 0.01,
    metadata: ofCluster('billing-paris'),
    spec: { location: 'fr/par', credentialsRef, controlPlaneEndpoint: { host: '', port: 0 } },
    status: {
      ready: false,
      conditions: [
        {
          type: 'ClusterReady',
          status: 'False',
          reason: 'WaitingForIPBlock',
          lastTransitionTime: hoursAgo(0.2),
        },
      ],
      currentClusterRequest: {
        method: 'POST',
        requestPath: '/requests/c5e81b27-94a0-4d6f-b3e2-07f6a9d41c58/status',
        state: 'RUNNING',
      },
    },
  },
  {
    definition: ionosMachineTemplates,
    ageInDays: 180,
    metadata: ofCluster('billing-berlin', 'billing-berlin-control-plane'),
    spec: machines(4, 8192, 50),
  },
  {
    definition: ionosMachineTemplates,
    ageInDays: 34,
    metadata: ofCluster('billing-berlin', 'billing-berlin-workers'),
    spec: machines(8, 32_768, 100),
  },
];
