import type { JsonObject } from '#core/json.ts';
import { hoursAgo } from '../definition.ts';
import { ec2NodeClasses } from '../kinds/ec2-node-class.ts';
import { nodePools } from '../kinds/node-pool.ts';
import type { SeedObject } from './seed-object.ts';

const among = (key: string, ...values: string[]): JsonObject => ({ key, operator: 'In', values });
export const architectures = (...values: string[]): JsonObject => among('kubernetes.io/arch', ...values);
export const capacity = (...values: string[]): JsonObject => among('karpenter.sh/capacity-type', ...values);
export const families = (...values: string[]): JsonObject =>
  among('karpenter.k8s.aws/instance-family', ...values);

export function template(nodeClass: string, requirements: JsonObject[], workload?: string): JsonObject {
  const spec = {
    nodeClassRef: { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: nodeClass },
    requirements,
  };
  if (!workload) return { spec };
  const taints = [{ key: 'example.com/workload', value: workload, effect: 'NoSchedule' }];
  return { metadata: { labels: { 'example.com/workload': workload } }, spec: { ...spec, taints } };
}

export function nodeClass(alias: string, volumeSize: string, discovery = 'shop-prod'): JsonObject {
  const terms = [{ tags: { 'karpenter.sh/discovery': discovery } }];
  return {
    role: 'KarpenterNodeRole-shop-prod',
    amiSelectorTerms: [{ alias }],
    subnetSelectorTerms: terms,
    securityGroupSelectorTerms: terms,
    blockDeviceMappings: [
      { deviceName: '/dev/xvda', ebs: { volumeSize, volumeType: 'gp3', encrypted: true } },
    ],
    tags: { team: 'platform', environment: 'production' },
  };
}

const standard = {
  ...nodeClass('al2023@v20261104', '80Gi'),
  userData: '#!/bin/bash\nsysctl -w net.core.somaxconn=4096\n',
  kubelet: { maxPods: 110, evictionHard: { 'memory.available': '5%' } },
};

export const karpenter: SeedObject[] = [
  {
    definition: nodePools,
    ageInDays: 212,
    metadata: { name: 'general', labels: { team: 'platform' } },
    spec: {
      template: template('standard', [
        architectures('amd64', 'arm64'),
        capacity('on-demand', 'spot'),
        families('c7g', 'c7i', 'm7g', 'm7i'),
        { key: 'karpenter.k8s.aws/instance-cpu', operator: 'Lt', values: ['17'] },
      ]),
      limits: { cpu: 96, memory: '384Gi' },
      disruption: { consolidationPolicy: 'WhenEmptyOrUnderutilized', consolidateAfter: '5m' },
      weight: 50,
    },
  },
  {
    definition: nodePools,
    ageInDays: 140,
    metadata: {
      name: 'checkout',
      annotations: { 'argocd.argoproj.io/tracking-id': 'shop-capacity:karpenter.sh/NodePool:/checkout' },
    },
    spec: {
      template: template(
        'standard',
        [architectures('amd64'), capacity('on-demand'), families('m7i', 'r7i')],
        'checkout',
      ),
      limits: { cpu: 64 },
      disruption: { consolidationPolicy: 'WhenEmpty', consolidateAfter: '30m' },
    },
  },
  {
    definition: nodePools,
    ageInDays: 61,
    metadata: { name: 'inference', labels: { team: 'search' } },
    spec: {
      template: template(
        'gpu',
        [architectures('amd64'), capacity('on-demand', 'spot'), families('g5', 'g6')],
        'inference',
      ),
      limits: { cpu: 32, 'nvidia.com/gpu': 4 },
      disruption: {
        consolidationPolicy: 'Balanced',
        consolidateAfter: '15m',
        budgets: [{ nodes: '1' }, { nodes: '0', schedule: '0 7 * * mon-fri', duration: '11h' }],
      },
    },
  },
  {
    definition: nodePools,
    ageInDays: 395,
    metadata: { name: 'reports-2025', deletionTimestamp: hoursAgo(0.4) },
    spec: { template: template('standard-al2', [architectures('amd64'), families('m5')], 'reports') },
  },
  {
    definition: ec2NodeClasses,
    ageInDays: 212,
    metadata: {
      name: 'standard',
      annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({ spec: standard }) },
    },
    spec: standard,
  },
  {
    definition: ec2NodeClasses,
    ageInDays: 61,
    metadata: { name: 'gpu' },
    spec: nodeClass('bottlerocket@v1.49.0', '200Gi'),
  },
  {
    definition: ec2NodeClasses,
    ageInDays: 395,
    metadata: { name: 'standard-al2' },
    spec: nodeClass('al2@v20251103', '50Gi', 'shop-2025'),
  },
];
