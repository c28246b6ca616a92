import type { JsonObject } from '#core/json.ts';
import type { Cluster, Group } from '../state.ts';
import { groupAt, type Site } from './build.ts';

const OCEAN_ID = 'o-9ce00001';

const site: Site = {
  kind: 'gke-vng',
  oceanId: OCEAN_ID,
  zones: ['europe-west1-b', 'europe-west1-c'],
  machineId: (group, digits) => `sin-${group}-${digits.slice(0, 8)}`,
};

const nodeSetUp = (): JsonObject => ({
  sourceImage:
    'https://www.googleapis.com/compute/v1/projects/gke-node-images/global/images/gke-1304-cos-113',
  serviceAccount: 'gke-nodes@example-analytics.iam.gserviceaccount.com',
  metadata: [
    {
      key: 'kube-env',
      value: 'KUBERNETES_MASTER_NAME: 10.20.0.2\nENABLE_NODE_PROBLEM_DETECTOR: standalone\n',
    },
  ],
});

export const gkeClusters = (): Cluster[] => [
  {
    kind: site.kind,
    item: {
      id: OCEAN_ID,
      name: 'gke-analytics',
      gke: { clusterName: 'gke-analytics', masterLocation: 'europe-west1' },
      strategy: { scalingOrientation: 'BALANCED' },
      compute: {
        availabilityZones: [...site.zones],
        subnetName: 'default',
        networkInterfaces: [{ network: 'default' }],
        launchSpecification: {
          ...nodeSetUp(),
          rootVolumeSizeInGb: 100,
          rootVolumeType: 'pd-balanced',
          tags: ['gke-node'],
        },
      },
    },
    nodePools: {
      'default-pool': {
        ...nodeSetUp(),
        labels: [{ key: 'cloud.google.com/gke-nodepool', value: 'default-pool' }],
        shieldedInstanceConfig: { enableSecureBoot: true, enableIntegrityMonitoring: true },
      },
    },
  },
];

export const gkeGroups = (): Group[] => [
  groupAt(
    site,
    'ols-9ce00101',
    {
      name: 'dashboards',
      ...nodeSetUp(),
      resourceLimits: { minInstanceCount: 2, maxInstanceCount: 12 },
      strategy: { preemptiblePercentage: 75, scalingOrientation: 'AVAILABILITY' },
      instanceTypes: ['n2-standard-4', 'n2d-standard-4', 'e2-standard-4'],
      rootVolumeType: 'pd-ssd',
      labels: [{ key: 'workload', value: 'dashboards' }],
      shieldedInstanceConfig: { enableSecureBoot: true },
    },
    [3, 'n2d-standard-4', 'spot'],
    [1, 'n2-standard-4', 'on-demand'],
  ),
];
