import type { Notice } from '#core/api/resources.ts';
import type { Json, JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { ZONE } from '#core/scheduling/pods.ts';
import { fact } from '../../../kit/facts.ts';
import { taintEffects } from '../../../kit/kubernetes-syntax.ts';
import { impact } from '../../../kit/schema.ts';
import type { Cluster } from '../../cluster.ts';
import { coresOf } from '../../../kit/kubernetes-node.ts';
import { listAt, textAt } from '../../../kit/read.ts';
import { entries, labelSyntax, measure, offering, suggestingAt, valuesIn } from '../notes.ts';
import { note, under, type Notes, type Overlay, type Suggestions } from '../overlay.ts';
import { hasAutoMode } from './auto-mode.ts';
import { disruptionNotes } from './disruption.ts';
import { EC2_NODE_CLASSES, nameOf, NODE_POOLS, nodesOfPools } from './nodes.ts';
import { limitRules, releasedByLimits } from './limits.ts';
import { offerIn } from './offer.ts';
import { paceIn } from './pace.ts';
import { classRules, NOT_READY } from './readiness.ts';
import { multiSelects, requirementNotes } from './requirements.ts';
import { activityOf, rolloutOf } from './rollout.ts';

// What drifts follows NodePool.Hash() and drift.go in https://github.com/kubernetes-sigs/karpenter.
const DRIFTS = 'Every node of the pool drifts, and Karpenter replaces it.';
const NODE = '/spec/template/spec';
const REQUIREMENTS = `${NODE}/requirements`;
const CLASS = `${NODE}/nodeClassRef`;
const FIXED_CLASS = 'A pool keeps its type of class.';

const taints = (title: string, description: string): Notes => ({
  '': entries(title, description, 'taint', {
    ...impact('replaces-nodes', {
      when: 'members-changed',
      otherwise: 'none',
      comparedAs: 'unordered',
      note: DRIFTS,
    }),
  }),
  '/*': { ui: { order: ['key', 'value', 'effect'] } },
  '/*/key': note('Key', '', { 'x-advice': { format: 'label-key', description: NOT_READY } }),
  '/*/value': note('Value', '', {
    // Karpenter holds a taint's value to the syntax of a key.
    'x-advice': { if: { minLength: 1 }, then: { format: 'label-key' }, description: NOT_READY },
  }),
  '/*/effect': note('Effect', '', offering(taintEffects)),
  '/*/timeAdded': { ui: { widget: 'hidden' } },
});

const fields: Notes = {
  '': { ui: { docs: 'https://karpenter.sh/docs/concepts/nodepools/' } },
  '/metadata': impact('none'),
  '/spec/template': { ui: { inline: true }, ...impact('replaces-nodes', { note: DRIFTS }) },
  '/spec/template/metadata': { ui: { inline: true } },
  [NODE]: {
    ui: { inline: true },
    'x-advice': {
      'x-distinct': {
        lists: ['taints', 'startupTaints'],
        keys: ['key', 'effect'],
        message: 'Another taint or startup taint has this key and effect.',
      },
      description: NOT_READY,
    },
  },
  '/spec/template/metadata/labels': entries(
    'Node labels',
    'Put on every node, for pods to select.',
    'label',
    labelSyntax(NOT_READY),
  ),
  '/spec/template/metadata/annotations': entries('Node annotations', 'Put on every node.', 'annotation'),
  ...under(REQUIREMENTS, requirementNotes),
  ...under(`${NODE}/taints`, taints('Taints', 'Keep away pods that do not tolerate them.')),
  ...under(
    `${NODE}/startupTaints`,
    taints('Startup taints', 'Held until an agent on the node removes them.'),
  ),
  ...under(NODE, {
    '/nodeClassRef': note('Node class', '', { ui: { inline: true, order: ['name', 'kind', 'group'] } }),
    '/nodeClassRef/name': note('Node class', 'Gives the nodes their image, network and disks.'),
    '/nodeClassRef/kind': note('Class kind', '', { 'x-immutable': FIXED_CLASS }),
    '/nodeClassRef/group': note('Class API group', '', { 'x-immutable': FIXED_CLASS }),
    '/expireAfter': note(
      'Node lifetime',
      'A node is replaced at this age. In hours, such as 720h, or Never.',
      {
        ui: { patternHint: 'Write it like 720h, or Never. There is no unit for days.' },
        'x-effect': { comparedAs: 'duration' },
      },
    ),
    '/terminationGracePeriod': note(
      'Longest drain',
      'Pods still on a node after this, such as 48h, are removed by force.',
      {
        ui: { whenUnset: 'no limit', patternHint: 'Write it like 30m or 48h.' },
        'x-effect': { comparedAs: 'duration' },
      },
    ),
  }),
  '/spec/disruption': note('Disruption'),
  ...under('/spec/disruption', disruptionNotes),
  '/spec/limits': entries(
    'Limits',
    'No node is added once the pool reaches one of these totals, such as cpu, memory or nodes.',
    'limit',
    {
      ui: { whenUnset: 'no limit' },
      warnings: limitRules,
      ...impact('none', { note: 'Running nodes stay, even above a limit.' }),
    },
  ),
  '/spec/weight': note(
    'Weight',
    'From 1 to 100. Among pools that fit a pod, the heaviest is tried first.',
    impact('none'),
  ),
  '/spec/replicas': measure(
    'Fixed size',
    "Keeps this many nodes whatever the demand. It needs Karpenter's StaticCapacity gate, and cannot be added or removed later.",
    'nodes',
    {
      ui: { whenUnset: 'scales with demand' },
      ...impact('running-nodes', {
        when: 'lowered',
        otherwise: 'none',
        evicts: true,
        partial: true,
        likely: true,
        note: 'The nodes above the new size are drained and removed.',
        isNodeCount: true,
        also: [{ impact: 'new-nodes', when: 'raised', isNodeCount: true, likely: true }],
      }),
    },
  ),
};

export const nodePool: Overlay = {
  id: NODE_POOLS,
  version: 'v1',
  description: 'Which machines Karpenter may start, and when it may take them away.',
  fields,
  sections: [
    { title: 'General', fields: [CLASS] },
    { title: 'Machines', fields: [REQUIREMENTS] },
    { title: 'Capacity', fields: ['/spec/limits', '/spec/weight', '/spec/replicas'] },
    {
      title: 'Disruption',
      fields: ['consolidationPolicy', 'consolidateAfter', 'budgets'].map((key) => `/spec/disruption/${key}`),
    },
    {
      title: 'Nodes',
      description: 'A change here replaces every node of the pool.',
      fields: [
        '/spec/template/metadata/labels',
        `${NODE}/taints`,
        `${NODE}/startupTaints`,
        '/spec/template/metadata/annotations',
        `${NODE}/expireAfter`,
        `${NODE}/terminationGracePeriod`,
      ],
    },
  ],
  blank: { [REQUIREMENTS]: [] },
  facts: (pool) => [
    ...fact('Capacity', allowed(pool, 'karpenter.sh/capacity-type')),
    ...fact('Architectures', allowed(pool, 'kubernetes.io/arch'), { minor: true }),
    ...fact('CPU limit', coresOf(getAt(pool, '/spec/limits/cpu')), { unit: 'vCPU' }),
  ],
  uses(pool) {
    const [group, kind, id] = ['group', 'kind', 'name'].map((key) => textAt(pool, `${CLASS}/${key}`));
    // Every cloud's class is a "…NodeClass", so its plural needs no discovery.
    return group && kind && id ? [{ kind: `${kind.toLowerCase()}es.${group}`, id }] : [];
  },
  managedElsewhere: cloudfleetNotice,
  suggest,
  alongside(manifests): Notes {
    const classes = manifests.filter(({ kind }) => kind === 'EC2NodeClass');
    // A file without any class says nothing of those that exist.
    return classes.length > 0 ? { [CLASS]: { warnings: classRules(classes, 'This file') } } : {};
  },
  updateEffect: releasedByLimits,
  deleteEffect: () => ({
    impact: 'replaces-nodes',
    note: 'Karpenter drains and removes every node of the pool. Disruption budgets do not slow this.',
  }),
  async nodes(cluster, { name, document }) {
    return {
      ...(await nodesOfPools(cluster, [name])),
      vcpuLimit: coresOf(getAt(document, '/spec/limits/cpu')),
    };
  },
  offer: offerIn,
  rollout: (cluster, { name }) => rolloutOf(cluster, [name]),
  activity: (cluster, { name }) => activityOf(cluster, name),
  pace: (cluster, _current, document) => paceIn(cluster, [document]),
};

function allowed(pool: Json, key: string): Json[] {
  const requirement = listAt(pool, REQUIREMENTS).find(
    (entry) => textAt(entry, '/key') === key && textAt(entry, '/operator') === 'In',
  );
  return listAt(requirement, '/values');
}

/** Cloudfleet writes a NodePool for each fleet, and lets it change only through its own API. */
function cloudfleetNotice(server: string, pool?: JsonObject): Notice | undefined {
  const isHosted = /\.cfke\.(io|cloudfleet\.dev)$/.test(new URL(server).hostname);
  // Behind a proxy the address says nothing, but the pool's own keys do.
  const isMarked = listAt(pool, REQUIREMENTS).some((entry) => textAt(entry, '/key')?.startsWith('cfke.io/'));
  if (!isHosted && !isMarked) return undefined;
  const action = pool ? `Change the fleet ${nameOf(pool)}` : 'Create a fleet';
  return {
    severity: 'info',
    title: 'Managed by Cloudfleet',
    message: `Cloudfleet makes this cluster's NodePools from its fleets. ${action} instead, through a Cloudfleet connection.`,
  };
}

async function suggest(cluster: Cluster): Promise<Suggestions> {
  const [classes, pools = []] = await Promise.all(
    [EC2_NODE_CLASSES, NODE_POOLS].map((id) => cluster.objectsOf(id)),
  );
  const subnets = classes?.flatMap((nodeClass) => listAt(nodeClass, '/status/subnets')) ?? [];
  const named = pools.flatMap((pool) => allowed(pool, ZONE)).map((zone) => ({ zone }));
  const zones = valuesIn([...subnets, ...named], '/zone');
  const names = classes ? valuesIn(classes, '/metadata/name') : valuesIn(pools, `${NODE}/nodeClassRef/name`);
  return {
    fields: {
      [REQUIREMENTS]: {
        ui: {
          requirements: multiSelects({ onAws: classes !== undefined, autoMode: hasAutoMode(pools), zones }),
        },
      },
      ...suggestingAt(`${NODE}/nodeClassRef/name`, names),
      ...(classes && { [CLASS]: { warnings: classRules(classes, 'The cluster') } }),
    },
    blank: classes && { [CLASS]: { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass' } },
  };
}
