import type { JsonObject } from '#core/json.ts';
import { hoursAgo } from '../definition.ts';
import { ZONES } from '../kinds/ec2-node-class.ts';

const VCPUS: Record<string, number> = { large: 2, xlarge: 4, '2xlarge': 8 };

/** For each NodePool, its nodes' types by capacity type. */
const RUNNING: Record<string, Record<string, string[]>> = {
  general: {
    'on-demand': ['m7i.xlarge', 'm7i.xlarge', 'm7i.2xlarge', 'm7g.xlarge'],
    spot: ['c7i.xlarge', 'c7i.2xlarge', 'm7i.xlarge', 'c7g.xlarge', 'c7g.2xlarge', 'm7g.large'],
  },
  checkout: { 'on-demand': ['m7i.2xlarge', 'm7i.2xlarge', 'r7i.xlarge', 'r7i.xlarge'] },
  inference: { 'on-demand': ['g6.xlarge'], spot: ['g5.2xlarge'] },
  'reports-2025': { 'on-demand': ['m5.xlarge'] },
};

export function seedNodes(): JsonObject[] {
  const running = Object.entries(RUNNING).flatMap(([pool, byCapacity]) =>
    Object.entries(byCapacity).flatMap(([capacity, types]) =>
      types.map((type) => ({ pool, capacity, type })),
    ),
  );
  return running.map(({ pool, capacity, type }, index) => {
    const [family = '', size = ''] = type.split('.');
    const cpu = String(VCPUS[size]);
    return {
      metadata: {
        name: `ip-10-20-${16 * (index % 3) + index}-${((index * 53) % 230) + 14}.eu-central-1.compute.internal`,
        creationTimestamp: hoursAgo(((index * 37) % (capacity === 'spot' ? 60 : 500)) + 2),
        labels: {
          'karpenter.sh/nodepool': pool,
          'karpenter.sh/capacity-type': capacity,
          'karpenter.k8s.aws/instance-family': family,
          'karpenter.k8s.aws/instance-category': family.charAt(0),
          'karpenter.k8s.aws/instance-generation': family.charAt(1),
          'karpenter.k8s.aws/instance-size': size,
          'karpenter.k8s.aws/instance-cpu': cpu,
          'kubernetes.io/arch': family.endsWith('g') ? 'arm64' : 'amd64',
          'kubernetes.io/os': 'linux',
          'node.kubernetes.io/instance-type': type,
          'topology.kubernetes.io/region': 'eu-central-1',
          'topology.kubernetes.io/zone': ZONES[index % ZONES.length] ?? '',
        },
      },
      spec: { unschedulable: pool === 'reports-2025' },
      status: { capacity: { cpu }, conditions: [{ type: 'Ready', status: 'True' }] },
    };
  });
}
