import { z } from 'zod';
import { equal, type JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { DEFAULT_TEMPLATE } from '../template.ts';
import { check, refuse } from './input.ts';
import type { Call, Route } from './routes.ts';
import type { SandboxCluster } from './state.ts';

const firstPolicies = ({ automated, platform }: SandboxCluster): JsonObject => ({
  enabled: automated,
  isScopedMode: false,
  nodeTemplatesPartialMatchingEnabled: false,
  unschedulablePods: { enabled: automated, podPinner: { enabled: true } },
  clusterLimits: { enabled: platform === 'gke', cpu: { minCores: 1, maxCores: 400 } },
  nodeDownscaler: {
    enabled: automated,
    emptyNodes: { enabled: automated, delaySeconds: 300 },
    evictor: {
      enabled: platform === 'gke',
      dryRun: false,
      aggressiveMode: false,
      scopedMode: false,
      ignorePodDisruptionBudgets: false,
      cycleInterval: '60s',
      podEvictionFailureBackOffInterval: '5s',
      nodeGracePeriodMinutes: 5,
    },
  },
});

/** With what CAST AI adds: the default template's version and its mirror, and the evictor's status. */
function policiesView(cluster: SandboxCluster): JsonObject {
  const policies = cluster.policies ?? firstPolicies(cluster);
  const template = cluster.templates.find(({ name }) => name === DEFAULT_TEMPLATE);
  const isRunning = getAt(policies, '/nodeDownscaler/evictor/enabled') === true;
  return {
    ...setAt(policies, '/nodeDownscaler/evictor/status', isRunning ? 'Compatible' : 'Missing'),
    defaultNodeTemplateVersion: template?.version ?? '0',
    spotInstances: { enabled: getAt(template, '/constraints/spot') === true },
  };
}

const duration = z.string().regex(/^(\d+(\.\d+)?(ms|s|m|h))+$/, 'is not a duration');
const evictor = z.object({ cycleInterval: duration.optional(), status: z.never('is read-only').optional() });
const shape = z.object({ nodeDownscaler: z.object({ evictor: evictor.optional() }).optional() });

function savePolicies({ cluster, body = {} }: Call): Response {
  const { defaultNodeTemplateVersion, spotInstances, ...policies } = body;
  const current = policiesView(cluster);
  if (defaultNodeTemplateVersion !== current.defaultNodeTemplateVersion)
    return refuse(400, 'the default node template has changed, refetch the policies');
  if (!equal(spotInstances, current.spotInstances))
    return refuse(400, 'the sandbox does not change the default node template through its policies');
  const fault = check(shape, body);
  if (fault) return fault;
  cluster.policies = policies;
  return Response.json(policiesView(cluster));
}

export const policyRoutes: Route[] = [
  ['get', 'clusters/:cluster/policies', ({ cluster }) => Response.json(policiesView(cluster))],
  ['put', 'clusters/:cluster/policies', savePolicies],
];
