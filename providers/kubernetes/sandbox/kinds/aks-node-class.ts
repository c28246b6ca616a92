import {
  boolean,
  column,
  condition,
  conditionColumn,
  integer,
  object,
  oneOf,
  string,
  stringMap,
  type Definition,
} from '../definition.ts';

export const aksNodeClasses: Definition = {
  type: {
    group: 'karpenter.azure.com',
    version: 'v1beta1',
    plural: 'aksnodeclasses',
    kind: 'AKSNodeClass',
    namespaced: false,
  },
  spec: object({
    imageFamily: oneOf(['Ubuntu', 'Ubuntu2204', 'Ubuntu2404', 'AzureLinux'], { default: 'Ubuntu' }),
    osDiskSizeGB: integer({ minimum: 30, maximum: 2048, default: 128 }),
    maxPods: integer({ minimum: 10, maximum: 250 }),
    vnetSubnetID: string,
    tags: stringMap,
    security: object({ encryptionAtHost: boolean }),
    kubelet: object({
      cpuManagerPolicy: oneOf(['none', 'static'], { default: 'none' }),
      podPidsLimit: integer(),
    }),
  }),
  columns: [conditionColumn('Ready', 'Ready'), column('ImageFamily', '/spec/imageFamily', 1)],
  reconcile: (nodeClass) => ({
    conditions: ['ImagesReady', 'Ready'].map((type) => condition(nodeClass, type, type)),
  }),
};
