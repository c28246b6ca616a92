import {
  array,
  boolean,
  column,
  condition,
  fixed,
  integer,
  object,
  oneOf,
  rules,
  string,
  stringMap,
  type Definition,
} from '../definition.ts';

const api = { group: 'infrastructure.cluster.x-k8s.io', version: 'v1alpha1', namespaced: true };

export const ionosClusters: Definition = {
  type: { ...api, plural: 'ionoscloudclusters', kind: 'IonosCloudCluster' },
  spec: object(
    {
      location: { ...string, minLength: 1, ...fixed },
      credentialsRef: object(
        { name: { ...string, default: '' } },
        rules({ 'name must be given': 'size(self.name) > 0' }),
      ),
      controlPlaneEndpoint: object(
        { host: string, port: integer() },
        {
          required: ['host', 'port'],
          ...rules({
            'port must be from 1 to 65535': "self.port <= 65535 && self.port >= (self.host == '' ? 0 : 1)",
          }),
        },
      ),
      loadBalancerProviderRef: object({ name: { ...string, default: '' } }),
    },
    {
      required: ['credentialsRef'],
      ...rules({
        'location is needed for a load balancer': 'has(self.location) || !has(self.loadBalancerProviderRef)',
      }),
    },
  ),
  columns: [
    column('Cluster', '/metadata/labels/cluster.x-k8s.io~1cluster-name'),
    column('Ready', '/status/ready'),
    column('Endpoint', '/spec/controlPlaneEndpoint'),
  ],
  reconcile: (cluster) => ({ ready: true, conditions: [condition(cluster, 'ClusterReady', 'Provisioned')] }),
};

const zone = (...more: string[]): ReturnType<typeof oneOf> =>
  oneOf(['AUTO', 'ZONE_1', 'ZONE_2', ...more], { default: 'AUTO' });

const image = object(
  {
    id: string,
    selector: object(
      {
        matchLabels: { ...stringMap, minProperties: 1 },
        resolutionPolicy: oneOf(['Exact', 'Newest'], { default: 'Exact' }),
      },
      { required: ['matchLabels'] },
    ),
  },
  rules({ 'Give either an ID or labels': 'has(self.id) != has(self.selector)' }),
);

const machine = object(
  {
    datacenterID: { ...string, format: 'uuid', ...fixed },
    availabilityZone: zone(),
    type: oneOf(['ENTERPRISE', 'VCPU'], { default: 'ENTERPRISE', ...fixed }),
    numCores: integer({ minimum: 1, default: 1 }),
    memoryMB: integer({ minimum: 2048, multipleOf: 1024, default: 3072 }),
    cpuFamily: string,
    disk: object(
      {
        image,
        sizeGB: integer({ minimum: 10, default: 20 }),
        diskType: oneOf(['HDD', 'SSD Standard', 'SSD Premium'], { default: 'HDD' }),
        availabilityZone: zone('ZONE_3'),
      },
      { required: ['image'] },
    ),
    networkID: { ...string, minLength: 1, ...fixed },
    failoverIP: { ...string, ...fixed },
    additionalNetworks: array(
      object(
        { networkID: integer({ minimum: 1 }), dhcp: { ...boolean, default: true } },
        { required: ['networkID'] },
      ),
    ),
  },
  { required: ['datacenterID', 'disk'] },
);

export const ionosMachineTemplates: Definition = {
  type: { ...api, plural: 'ionoscloudmachinetemplates', kind: 'IonosCloudMachineTemplate' },
  spec: object({ template: object({ spec: machine }, { required: ['spec'] }) }, { required: ['template'] }),
  columns: [],
};
