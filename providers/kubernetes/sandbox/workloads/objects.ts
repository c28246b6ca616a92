import type { JsonObject } from '#core/json.ts';
import { digitsOf } from '../../../kit/cluster-outline.ts';
import { hoursAgo } from '../definition.ts';

// Type aliases, since only they count as JSON.
export type SandboxWorkload = {
  namespace: string;
  kind: 'Deployment' | 'StatefulSet' | 'Job';
  name: string;
  /** Of its pods, without containers. */
  spec: JsonObject;
  requests: JsonObject;
  /** Each pod's node, or '' while it waits. */
  nodes: string[];
  /** Each pod's volume is in this zone. */
  zones?: string[];
  minAvailable?: number;
  isProtected?: boolean;
};

const DAEMON_SETS = [
  { namespace: 'kube-system', name: 'kube-proxy', tolerations: [{ operator: 'Exists' }] },
  {
    namespace: 'monitoring',
    name: 'log-shipper',
    tolerations: [{ key: 'example.com/workload', operator: 'Exists' }],
  },
];

const containers = (requests: JsonObject): JsonObject[] => [{ name: 'main', resources: { requests } }];
const claimName = ({ name }: SandboxWorkload, index: number): string => `data-${name}-${index}`;

export const daemonSets = (): JsonObject[] =>
  DAEMON_SETS.map(({ tolerations, ...metadata }) => ({
    metadata,
    spec: { template: { spec: { tolerations, containers: containers({ cpu: '100m', memory: '128Mi' }) } } },
  }));

export const daemonPods = (nodes: string[]): JsonObject[] =>
  nodes.flatMap((nodeName) =>
    DAEMON_SETS.map(({ namespace, name, tolerations }) => ({
      metadata: {
        namespace,
        name: `${name}-${digitsOf(nodeName).slice(0, 5)}`,
        ownerReferences: [{ kind: 'DaemonSet', name }],
      },
      spec: { nodeName, tolerations },
      status: { phase: 'Running' },
    })),
  );

export function podOf(workload: SandboxWorkload, index: number): JsonObject {
  const { namespace, kind, name, spec, requests, zones, isProtected } = workload;
  const nodeName = workload.nodes[index] ?? '';
  const hash = digitsOf(name).slice(0, 9);
  const owner = kind === 'Deployment' ? { kind: 'ReplicaSet', name: `${name}-${hash}` } : { kind, name };
  return {
    metadata: {
      namespace,
      name: `${owner.name}-${kind === 'StatefulSet' ? index : digitsOf(name + index).slice(0, 5)}`,
      labels: { app: name, 'pod-template-hash': hash },
      annotations: isProtected ? { 'karpenter.sh/do-not-disrupt': 'true' } : {},
      ownerReferences: [owner],
      creationTimestamp: hoursAgo(nodeName ? 30 : name.length / 20),
    },
    spec: {
      ...spec,
      nodeName,
      containers: containers(requests),
      volumes: zones
        ? [{ name: 'data', persistentVolumeClaim: { claimName: claimName(workload, index) } }]
        : [],
    },
    status: nodeName
      ? { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] }
      : {
          phase: 'Pending',
          conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }],
        },
  };
}

export const disruptionsAllowed = ({ nodes, minAvailable }: SandboxWorkload): number =>
  minAvailable === undefined ? Infinity : Math.max(0, nodes.filter(Boolean).length - minAvailable);

export const budgetsOf = (workload: SandboxWorkload): JsonObject[] =>
  workload.minAvailable === undefined
    ? []
    : [
        {
          metadata: { namespace: workload.namespace, name: workload.name },
          spec: { minAvailable: workload.minAvailable, selector: { matchLabels: { app: workload.name } } },
          status: { disruptionsAllowed: disruptionsAllowed(workload) },
        },
      ];

export const volumeClaimsOf = (workload: SandboxWorkload): JsonObject[] =>
  (workload.zones ?? []).map((_, index) => ({
    metadata: { namespace: workload.namespace, name: claimName(workload, index) },
    spec: { volumeName: `pv-${claimName(workload, index)}` },
  }));

export const volumesOf = (workload: SandboxWorkload): JsonObject[] =>
  (workload.zones ?? []).map((zone, index) => {
    const matchExpressions = [{ key: 'topology.ebs.csi.aws.com/zone', operator: 'In', values: [zone] }];
    return {
      metadata: { name: `pv-${claimName(workload, index)}` },
      spec: { nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions }] } } },
    };
  });
