import type { Condition, Effect, Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, flag, impact, integer, text, type More } from '../../kit/schema.ts';

export const EVICTOR = '/nodeDownscaler/evictor';
const EMPTY_NODES = '/nodeDownscaler/emptyNodes';

const isOn = (field: string): Condition => ({ field, is: [true] });

// CAST AI does not say that the switches above the evictor stop it, so only its own two count.
const EVICTS = [isOn(`${EVICTOR}/enabled`), { field: `${EVICTOR}/dryRun`, isNot: [true] }];
const REMOVES_EMPTY = [isOn(`${EMPTY_NODES}/enabled`)];

const evicting = (note: string, change: Effect): Effect => ({
  note,
  evicts: true,
  partial: true,
  while: EVICTS,
  ...change,
});

const removing = (change: Effect): Effect => ({
  note: 'CAST AI removes the nodes that have stood empty for the delay.',
  partial: true,
  while: REMOVES_EMPTY,
  ...change,
});

/** These changes reach running nodes, and any other does nothing to nodes. */
const only = (first: Effect, ...others: Effect[]): Schema =>
  impact('running-nodes', {
    ...first,
    otherwise: 'none',
    also: others.map((effect) => ({ ...effect, impact: 'running-nodes' })),
  });

const ON = { to: [true] };
const OFF = { from: [true] };
const COMPACTS = 'The evictor drains underused nodes, evicting their pods so that they fit on fewer.';
const sooner = (change: Effect): Effect =>
  evicting('The evictor may drain nodes sooner.', { ...change, likely: true });
/** Unset is a wait of CAST AI's own, which may be the shorter one. */
const SOONER = only(sooner({ when: 'shortened' }), sooner({ to: [null] }));
const RESUMES = only(evicting(COMPACTS, { ...ON, likely: true }), removing(ON));

/** CAST AI turns a thing off with `false`, so unset is the same. */
const toggle = (title: string, description: string, more: More): Schema =>
  flag(title, description, { default: false, ...more, ui: { widget: 'on-off' } });

const part = (title: string, properties: Record<string, Schema>): Schema =>
  block(title, '', properties, { ui: { inline: true } });

const interval = (title: string, description: string): Schema =>
  text(title, description, {
    'x-advice': { pattern: '^(\\d+(\\.\\d+)?(ms|s|m|h))+$' },
    ui: { patternHint: 'Write it like 60s or 5m10s.' },
    ...SOONER,
  });

const evictor = part('Evictor', {
  enabled: toggle('Run the evictor', 'Installs it in the cluster.', only(evicting(COMPACTS, ON))),
  dryRun: toggle('Dry run', 'It only logs what it would do.', only(evicting(COMPACTS, OFF))),
  aggressiveMode: toggle(
    'Aggressive mode',
    'Also moves workloads that have a single replica.',
    only(evicting('The evictor also evicts pods that have no second replica, which interrupts them.', ON)),
  ),
  ignorePodDisruptionBudgets: toggle(
    'Ignore pod disruption budgets',
    '',
    only(evicting('The evictor also evicts pods that a disruption budget protects.', ON)),
  ),
  scopedMode: toggle(
    'Only nodes that CAST AI created',
    '',
    only(evicting('The evictor may now drain any node of the cluster.', OFF)),
  ),
  softTainting: toggle(
    'Soft tainting',
    'Pods may still be placed on a node that is being drained.',
    impact('none', { likely: true }),
  ),
  cleanupKarpenterNodes: toggle(
    "Clean up Karpenter's nodes",
    '',
    only(evicting('The evictor may remove nodes that Karpenter created.', { ...ON, likely: true })),
  ),
  cycleInterval: interval('Cycle interval', 'The time between two searches for a node to drain.'),
  podEvictionFailureBackOffInterval: interval('Back-off', 'The wait after an eviction has failed.'),
  nodeGracePeriodMinutes: integer('Node grace period', 'A younger node is left alone.', {
    minimum: 0,
    ui: { unit: 'minutes' },
    ...SOONER,
  }),
});

const sections: Section[] = [
  { title: 'General', fields: ['/enabled', '/isScopedMode', '/nodeTemplatesPartialMatchingEnabled'] },
  { title: 'Unschedulable pods', fields: ['/unschedulablePods'] },
  { title: 'Cluster limits', fields: ['/clusterLimits'] },
  { title: 'Node deletion', fields: ['/nodeDownscaler'] },
  {
    title: 'Evictor',
    description: 'Moves pods onto fewer nodes, so that the others become empty and are deleted.',
    fields: [EVICTOR],
  },
];

const STAYS = impact('new-nodes', { likely: true, note: 'Running nodes stay, even above the limit.' });

export const autoscalerSchema: Schema = block(
  'Autoscaler policies',
  '',
  {
    enabled: toggle('Autoscaling', 'The switch for all of these policies.', RESUMES),
    isScopedMode: toggle(
      'Scoped mode',
      'Only the pods and nodes that are marked for CAST AI count.',
      impact('running-nodes', {
        ...evicting('The evictor may now drain nodes that were out of scope.', { ...OFF, likely: true }),
        also: [{ ...removing({ ...OFF, likely: true }), impact: 'running-nodes' }],
      }),
    ),
    nodeTemplatesPartialMatchingEnabled: toggle(
      'Partial template matching',
      "A pod may get a template's node without selecting all of its labels.",
      impact('new-nodes'),
    ),
    unschedulablePods: part('Unschedulable pods', {
      enabled: toggle('Add nodes for waiting pods', '', impact('new-nodes')),
      podPinner: part('Pod Pinner', {
        enabled: flag('Pod Pinner', 'Places each pod on the node that was bought for it.', {
          default: true,
          ...impact('new-nodes', { likely: true }),
        }),
      }),
    }),
    clusterLimits: part('Cluster limits', {
      enabled: toggle("Limit the cluster's size", '', STAYS),
      cpu: part('CPU', {
        maxCores: integer('Maximum CPU', 'No node is added beyond this total.', {
          minimum: 0,
          ui: { unit: 'vCPU' },
          ...STAYS,
        }),
        minCores: integer('Minimum CPU', 'CAST AI no longer enforces it.', {
          minimum: 0,
          deprecated: true,
          ui: { unit: 'vCPU' },
          ...impact('none'),
        }),
      }),
    }),
    nodeDownscaler: part('Node deletion', {
      enabled: toggle('Scale down', 'The switch for empty nodes and the evictor.', RESUMES),
      emptyNodes: part('Empty nodes', {
        enabled: toggle('Delete empty nodes', '', only(removing(ON))),
        delaySeconds: integer('Delay', 'How long a node stands empty first.', {
          minimum: 0,
          ui: { unit: 'seconds' },
          ...only(removing({ when: 'shortened' }), removing({ to: [null], likely: true })),
        }),
      }),
      evictor,
    }),
  },
  { ui: { sections } },
);
