import type { JsonObject } from '#core/json.ts';
import { evaluate } from '#core/machines/outcome.ts';
import { PoolFit } from '#core/scheduling/fit.ts';
import { buildCatalog } from '../../catalog/testing/catalog.ts';
import { nodePoolMachines } from '../machines.ts';
import { nodePoolOffer } from '../overlays/karpenter/offer.ts';
import { demandsOf } from '../pods/demands.ts';

export const REGION = 'eu-central-1';
export const AWS_MACHINES = buildCatalog('aws', undefined, [REGION]);

export const rule = (key: string, operator: string, ...values: string[]) => ({ key, operator, values });

export const affinity = (...terms: object[][]) => ({
  affinity: {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: {
        nodeSelectorTerms: terms.map((matchExpressions) => ({ matchExpressions })),
      },
    },
  },
});

export const asking = (requests: object, more = {}) => ({
  name: 'main',
  image: 'none',
  resources: { requests },
  ...more,
});

export const podOf = (spec = {}): JsonObject => ({
  spec: { containers: [asking({ cpu: '100m' })], ...spec },
});

export function nodePoolOf({
  name = 'web',
  requirements = [],
  taints = [],
  labels = {},
  ...spec
} = {}): JsonObject {
  const nodeClassRef = { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'standard' };
  return {
    apiVersion: 'karpenter.sh/v1',
    kind: 'NodePool',
    metadata: { name },
    spec: { template: { metadata: { labels }, spec: { nodeClassRef, requirements, taints } }, ...spec },
  };
}

/** A NodePool in Frankfurt, as the fit sees it. `daemonSets` are pod specs. */
export async function fitOf(
  pool: JsonObject,
  { daemonSets = [], nodeClass, used = {}, runningTypes = [] } = {},
) {
  const query = await nodePoolMachines(pool, async () => [{ name: 'any', zone: `${REGION}a`, labels: {} }]);
  return new PoolFit({
    offer: nodePoolOffer(pool, nodeClass),
    machines: evaluate(AWS_MACHINES, query!),
    daemonSets: daemonSets.map((spec, index) => ({
      workload: { namespace: 'system', kind: 'DaemonSet', name: `agent-${index}` },
      demands: demandsOf(podOf(spec)),
    })),
    used,
    runningTypes: new Set(runningTypes),
    foreignLabels: new Set(),
  });
}
