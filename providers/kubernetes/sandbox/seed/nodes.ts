import type { JsonObject } from '#core/json.ts';
import type { Batch } from '../../../kit/cluster-outline.ts';
import { hoursAgo } from '../definition.ts';
import { ZONES } from '../kinds/ec2-node-class.ts';

export const VCPUS: Record<string, number> = {
  large: 2,
  xlarge: 4,
  '2xlarge': 8,
  '4xlarge': 16,
  '8xlarge': 32,
};

const GIB_PER_VCPU: Record<string, number> = { c: 2, m: 4, r: 8, g: 4 };
const GPUS: Record<string, string> = { g5: 'a10g', g6: 'l4' };
const WORKLOADS: Record<string, string> = {
  checkout: 'checkout',
  inference: 'inference',
  'reports-2025': 'reports',
};

/** Each NodePool's nodes. */
export type Running = Record<string, Batch[]>;

export const RUNNING: Running = {
  general: [
    [2, 'm7i.xlarge', 'on-demand'],
    [1, 'm7i.2xlarge', 'on-demand'],
    [1, 'm7g.xlarge', 'on-demand'],
    [1, 'c7i.xlarge', 'spot'],
    [1, 'c7i.2xlarge', 'spot'],
    [1, 'm7i.xlarge', 'spot'],
    [1, 'c7g.xlarge', 'spot'],
    [1, 'c7g.2xlarge', 'spot'],
    [1, 'm7g.large', 'spot'],
  ],
  checkout: [
    [2, 'm7i.2xlarge', 'on-demand'],
    [2, 'r7i.xlarge', 'on-demand'],
  ],
  inference: [
    [1, 'g6.xlarge', 'on-demand'],
    [1, 'g5.2xlarge', 'spot'],
  ],
  'reports-2025': [[1, 'm5.xlarge', 'on-demand']],
};

export function seedNodes(pools: Running): JsonObject[] {
  const running = Object.entries(pools).flatMap(([pool, batches]) =>
    batches.flatMap(([count, type, capacity]) =>
      Array.from({ length: count }, () => ({ pool, capacity, type })),
    ),
  );
  return running.map(sandboxNode);
}

export interface Machine {
  pool: string;
  type: string;
  capacity: string;
  zone?: string;
}

/** `index` gives it its name, its age and, unless that is stated, its zone. */
export function sandboxNode({ pool, capacity, type, zone }: Machine, index: number): JsonObject {
  const [family = '', size = ''] = type.split('.');
  const cpu = String(VCPUS[size]);
  const memoryMiB = Number(cpu) * (GIB_PER_VCPU[family.charAt(0)] ?? 4) * 1024;
  return {
    metadata: {
      name: `ip-10-20-${(16 * (index % 3) + index) % 256}-${((index * 53) % 230) + 14}.eu-central-1.compute.internal`,
      creationTimestamp: hoursAgo(((index * 37) % (capacity === 'spot' ? 60 : 500)) + 2),
      labels: {
        'karpenter.sh/nodepool': pool,
        'karpenter.sh/capacity-type': capacity,
        'karpenter.k8s.aws/instance-family': family,
        'karpenter.k8s.aws/instance-category': family.charAt(0),
        'karpenter.k8s.aws/instance-generation': family.charAt(1),
        'karpenter.k8s.aws/instance-size': size,
        'karpenter.k8s.aws/instance-cpu': cpu,
        'karpenter.k8s.aws/instance-memory': String(memoryMiB),
        'karpenter.k8s.aws/instance-hypervisor': 'nitro',
        'karpenter.k8s.aws/instance-cpu-manufacturer': GPUS[family]
          ? 'amd'
          : family.endsWith('g')
            ? 'aws'
            : 'intel',
        ...(GPUS[family] && {
          'karpenter.k8s.aws/instance-gpu-name': GPUS[family],
          'karpenter.k8s.aws/instance-gpu-manufacturer': 'nvidia',
          'karpenter.k8s.aws/instance-gpu-count': '1',
        }),
        ...(WORKLOADS[pool] && { 'example.com/workload': WORKLOADS[pool] }),
        'kubernetes.io/arch': family.endsWith('g') ? 'arm64' : 'amd64',
        'kubernetes.io/os': 'linux',
        'node.kubernetes.io/instance-type': type,
        'topology.kubernetes.io/region': 'eu-central-1',
        'topology.kubernetes.io/zone': zone ?? ZONES[index % ZONES.length] ?? '',
      },
    },
    spec: { unschedulable: pool === 'reports-2025' },
    status: {
      capacity: {
        cpu,
        memory: `${Math.floor(memoryMiB * 0.925)}Mi`,
        ...(GPUS[family] && { 'nvidia.com/gpu': '1' }),
      },
      conditions: [{ type: 'Ready', status: 'True' }],
    },
  };
}
