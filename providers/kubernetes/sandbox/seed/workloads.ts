import type { JsonObject } from '#core/json.ts';
import { nameOf } from '../../overlays/karpenter/nodes.ts';
import { stringsAt } from '../../../kit/read.ts';
import type { State } from '../records.ts';
import { poolNameOf, poolsAmong, startedFrom, templateOf } from '../workloads/drift.ts';
import type { SandboxWorkload } from '../workloads/objects.ts';

/** A workload whose pods are spread over the nodes that have the labels `on`. Without any, they wait. */
export interface SeedWorkload extends Partial<Omit<SandboxWorkload, 'namespace' | 'name' | 'zones'>> {
  /** `namespace/name`. */
  name: string;
  pods?: number;
  on?: Record<string, string>;
  hasVolumes?: boolean;
}

export const inPool = (pool: string): Record<string, string> => ({ 'karpenter.sh/nodepool': pool });

const tolerating = (key: string, value: string): JsonObject => ({
  tolerations: [{ key, value, effect: 'NoSchedule' }],
});
const dedicated = (value: string): JsonObject => ({
  ...tolerating('example.com/workload', value),
  nodeSelector: { 'example.com/workload': value },
});
const ARM = { 'kubernetes.io/arch': 'arm64' };
const SPREAD = {
  topologySpreadConstraints: [
    { maxSkew: 1, topologyKey: 'topology.kubernetes.io/zone', whenUnsatisfiable: 'DoNotSchedule' },
  ],
};

/** `workers` are the nodes of another provider's pool, which has that taint and label. */
export const shopWorkloads = (workers: string[]): SeedWorkload[] => [
  { name: 'shop/storefront', pods: 8, on: inPool('general'), spec: SPREAD, minAvailable: 6 },
  { name: 'shop/api', pods: 6, on: inPool('general') },
  { name: 'shop/thumbnails', pods: 3, on: { ...inPool('general'), ...ARM }, spec: { nodeSelector: ARM } },
  {
    name: 'shop/catalog-db',
    kind: 'StatefulSet',
    pods: 3,
    on: inPool('general'),
    hasVolumes: true,
    minAvailable: 2,
  },
  {
    name: 'monitoring/prometheus',
    kind: 'StatefulSet',
    on: inPool('general'),
    hasVolumes: true,
    minAvailable: 1,
  },
  { name: 'shop/cart', pods: 6, on: inPool('checkout'), spec: dedicated('checkout') },
  {
    name: 'shop/receipts',
    pods: 2,
    on: inPool('checkout'),
    spec: tolerating('example.com/workload', 'checkout'),
  },
  {
    name: 'search/ranker',
    pods: 2,
    on: inPool('inference'),
    spec: dedicated('inference'),
    requests: { cpu: '2', memory: '8Gi', 'nvidia.com/gpu': '1' },
  },
  {
    name: 'finance/year-end',
    kind: 'Job',
    on: inPool('reports-2025'),
    spec: dedicated('reports'),
    isProtected: true,
  },
  {
    name: 'shop/order-workers',
    nodes: workers,
    spec: { ...tolerating('example.com/workers', 'spot'), nodeSelector: { 'example.com/pool': 'workers' } },
  },
  {
    name: 'search/reindex',
    kind: 'Job',
    requests: { cpu: '24', memory: '48Gi' },
    spec: { nodeSelector: inPool('general') },
  },
  {
    name: 'shop/recommendations',
    pods: 3,
    requests: { cpu: '1', memory: '6Gi' },
    spec: { nodeSelector: { 'karpenter.k8s.aws/instance-family': 'r7g' } },
  },
];

/** The same cluster with pods, whose nodes now drift and are replaced. `otherNodes` are not Karpenter's. */
export function withWorkloads(state: State, seeds: SeedWorkload[], otherNodes: string[] = []): State {
  const templates = new Map(
    poolsAmong(state.objects).map((pool) => [nameOf(pool), templateOf(pool, state.objects)]),
  );
  const nodes = state.nodes.map((node) => {
    const template = templates.get(poolNameOf(node));
    return template ? startedFrom(node, template) : node;
  });
  const labelsOf = (node: JsonObject | undefined): Record<string, string> =>
    stringsAt(node, '/metadata/labels');
  const workloads = seeds.map(
    ({ name: path, pods = 1, on, hasVolumes, ...rest }, offset): SandboxWorkload => {
      const [namespace = '', name = ''] = path.split('/');
      const hosts = nodes.filter(
        (node) => on && Object.entries(on).every(([key, value]) => labelsOf(node)[key] === value),
      );
      const placed = Array.from({ length: pods }, (_, index) => hosts[(offset + index) % hosts.length]);
      return {
        namespace,
        name,
        kind: 'Deployment',
        spec: {},
        requests: { cpu: '250m', memory: '512Mi' },
        nodes: placed.map((node) => (node ? nameOf(node) : '')),
        ...(hasVolumes && {
          zones: placed.map((node) => labelsOf(node)['topology.kubernetes.io/zone'] ?? ''),
        }),
        ...rest,
      };
    },
  );
  return { ...state, nodes, workloads, otherNodes };
}
