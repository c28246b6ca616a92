// Cluster API serves v1beta2, and before 1.11 only v1beta1. Each version takes the notes whose paths it has.
// What is propagated in place: https://cluster-api.sigs.k8s.io/developer/core/controllers/machine-deployment
import type { Effect } from '#core/schema/annotations.ts';
import { taintEffects } from '../../../kit/kubernetes-syntax.ts';
import { impact } from '../../../kit/schema.ts';
import { entries, labelSyntax, measure, offering } from '../notes.ts';
import { note, under, type Note, type Notes } from '../overlay.ts';

export const MACHINE = '/spec/template/spec';
export const STRATEGIES = ['/spec/rollout/strategy', '/spec/strategy'];

const INLINE = { ui: { inline: true } };
const NONE = impact('none');
const IN_PLACE = impact('none', { note: 'Running machines take this on, and none is replaced.' });

const ROLLING: Effect = {
  while: STRATEGIES.map((strategy) => ({ field: `${strategy}/type`, isNot: ['OnDelete'] })),
};
const ROLLS_OUT = impact('replaces-nodes', {
  ...ROLLING,
  note: 'Cluster API replaces every machine with a new one.',
});

const releases = (change: Effect): Note =>
  impact('replaces-nodes', {
    ...ROLLING,
    ...change,
    otherwise: 'none',
    likely: true,
    partial: true,
    note: 'Machines that are out of date, if there are any, are now replaced.',
  });

const deletionOrder = note('Delete first', 'Which machines go on a scale-down.', NONE);
const minReady = measure('Ready for', 'How long a new node is ready before it counts.', 'seconds', IN_PLACE);
const naming = {
  '': { ...INLINE, ...impact('new-nodes') },
  '/template': note('Machine names', 'A Go template.'),
};
const remediation = {
  '': { ...INLINE, ...NONE },
  '/maxInFlight': note('Unhealthy machines replaced at once', 'A number or a percentage.'),
};

const rolloutAfter = note(
  'Roll out after',
  'A time such as 2027-03-09T09:00:00Z.',
  impact('replaces-nodes', {
    ...ROLLING,
    when: 'extended',
    otherwise: 'none',
    partial: true,
    note: 'Once this time has passed, Cluster API replaces the machines that date from before it.',
  }),
);

const strategy: Notes = {
  '': { ui: { inline: true, order: ['type'] }, ...NONE },
  '/type': note('Strategy', '', {
    ...offering({ RollingUpdate: 'Rolling update', OnDelete: 'When you delete a machine' }),
    ...releases({ from: ['OnDelete'] }),
  }),
  '/rollingUpdate': INLINE,
  '/rollingUpdate/maxSurge': note('Extra machines', 'During a rollout. A number or a percentage.', {
    ui: { whenUnset: '1' },
  }),
  '/rollingUpdate/maxUnavailable': note(
    'Unavailable machines',
    'During a rollout. A number or a percentage.',
    {
      ui: { whenUnset: '0' },
    },
  ),
};

const reference = (what: string, description: string): Notes => ({
  '': { ui: { inline: true, order: ['name', 'kind'] } },
  '/name': note(`${what} template`, description),
  '/kind': note(`${what} kind`),
  '/apiGroup': note(`${what} API group`),
  '/apiVersion': note(`${what} API version`, '', {
    // Only the group counts: the version is bumped in place.
    ...impact('replaces-nodes', {
      ...ROLLING,
      likely: true,
      note: 'Another API group replaces every machine.',
    }),
  }),
  ...Object.fromEntries(
    ['namespace', 'uid', 'resourceVersion', 'fieldPath'].map((key) => [
      `/${key}`,
      { ui: { widget: 'hidden' } },
    ]),
  ),
});

const TIMEOUTS = {
  Drain: 'Longest drain',
  VolumeDetach: 'Longest wait for volumes',
  Deletion: 'Longest node deletion',
};
export const OLDER_TIMEOUTS = Object.keys(TIMEOUTS).map((step) => `${MACHINE}/node${step}Timeout`);

const machine: Notes = {
  '': { ...INLINE, ...ROLLS_OUT },
  '/clusterName': note("Machines' cluster", 'The same as the cluster above.'),
  '/version': note('Kubernetes version', 'Such as v1.33.4. Not newer than the control plane.'),
  '/failureDomain': note('Failure domain', '', {
    ui: { whenUnset: 'chosen by the infrastructure provider' },
  }),
  '/providerID': note('Provider ID', 'The controller sets this on each machine. Leave it empty.'),
  ...under('/infrastructureRef', reference('Machine', 'Gives the machines their size, disk and network.')),
  '/bootstrap': INLINE,
  ...under('/bootstrap/configRef', reference('Bootstrap', 'How a machine joins the cluster.')),
  '/bootstrap/dataSecretName': note('Bootstrap Secret', 'In place of a bootstrap template.'),
  '/minReadySeconds': minReady,
  '/deletion': { ...INLINE, ...IN_PLACE },
  ...Object.fromEntries(
    Object.entries(TIMEOUTS).flatMap(([step, title]) => [
      [`/deletion/node${step}TimeoutSeconds`, measure(title, '', 'seconds')],
      [`/node${step}Timeout`, note(title, 'Such as 10m.', IN_PLACE)],
    ]),
  ),
  '/readinessGates': entries(
    'Readiness gates',
    'Further conditions that a machine must meet.',
    'gate',
    impact('none', { likely: true }),
  ),
  '/readinessGates/*/conditionType': note('Condition'),
  '/readinessGates/*/polarity': note(
    'Ready when it is',
    '',
    offering({ Positive: 'True', Negative: 'False' }),
  ),
  '/taints': entries(
    'Taints',
    'Keep away pods that do not tolerate them.',
    'taint',
    impact('running-nodes', {
      when: 'extended',
      otherwise: 'running-nodes',
      likely: true,
      evicts: true,
      note: 'Running nodes get a taint that is always propagated. NoExecute evicts the pods that do not tolerate it.',
    }),
  ),
  '/taints/*': { ui: { order: ['key', 'value', 'effect'] } },
  '/taints/*/key': note('Key'),
  '/taints/*/value': note('Value'),
  '/taints/*/effect': note('Effect', '', offering(taintEffects)),
  '/taints/*/propagation': note(
    'Set',
    '',
    offering({ Always: 'Always', OnInitialization: 'Once, on a new node' }),
  ),
};

const SHRINKS = {
  evicts: true,
  partial: true,
  note: 'Cluster API drains and deletes the machines above the new number.',
};
const RELABELS = impact('running-nodes', {
  note: 'Running machines get this in place, and none is replaced.',
});

export const deploymentNotes: Notes = {
  '/metadata': NONE,
  ...under('/spec', {
    '/clusterName': note('Cluster', '', { 'x-immutable': 'A MachineDeployment stays in its cluster.' }),
    '/replicas': measure('Replicas', '', 'machines', {
      ui: { whenUnset: "1, or within the autoscaler's bounds" },
      ...impact('running-nodes', {
        ...SHRINKS,
        when: 'lowered',
        isNodeCount: true,
        also: [
          { ...SHRINKS, impact: 'running-nodes', to: [null], likely: true },
          { impact: 'new-nodes', when: 'raised', isNodeCount: true },
        ],
      }),
    }),
    '/paused': note('Paused', 'No rollout starts or goes on.', releases({ from: [true] })),
    '/selector': note('Selector', 'It must match the machine labels.', {
      ui: { widget: 'yaml' },
      ...impact('replaces-nodes', {
        likely: true,
        partial: true,
        note: 'Machines that no longer match are left behind, and new ones take their place.',
      }),
    }),
    '/rollout': INLINE,
    '/rollout/after': rolloutAfter,
    '/rolloutAfter': rolloutAfter,
    ...under('/rollout/strategy', strategy),
    ...under('/strategy', { ...strategy, '/rollingUpdate/deletePolicy': deletionOrder }),
    ...under('/remediation', remediation),
    ...under('/strategy/remediation', remediation),
    ...under('/machineNaming', naming),
    ...under('/machineNamingStrategy', naming),
    '/deletion': INLINE,
    '/deletion/order': deletionOrder,
    '/minReadySeconds': minReady,
    '/progressDeadlineSeconds': measure('Progress deadline', '', 'seconds', NONE),
    '/revisionHistoryLimit': note('Old MachineSets to keep', '', NONE),
    '/template': INLINE,
    '/template/metadata': { ...INLINE, ...RELABELS },
    '/template/metadata/labels': entries(
      'Machine labels',
      '',
      'label',
      labelSyntax('Kubernetes refuses a machine with this label.'),
    ),
    '/template/metadata/annotations': entries('Machine annotations', '', 'annotation'),
  }),
  ...under(MACHINE, machine),
};
