import type { Issue } from '#core/issue.ts';
import { equal, type Json, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { fact } from '../../../kit/facts.ts';
import type { Reference } from '../../../provider.ts';
import { stringsAt, textAt } from '../../../kit/read.ts';
import type { Verdict } from '../../status.ts';
import type { Overlay } from '../overlay.ts';
import { suggestTemplates, TEMPLATE, versionWarnings } from './checks.ts';
import { deploymentNotes, MACHINE, OLDER_TIMEOUTS, STRATEGIES } from './fields.ts';
import { MACHINE_DEPLOYMENTS, machinesOfDeployment } from './machines.ts';

const spec = (...keys: string[]): string[] => keys.map((key) => `/spec/${key}`);
const machine = (...keys: string[]): string[] => keys.map((key) => `${MACHINE}/${key}`);

export const machineDeployment: Overlay = {
  id: MACHINE_DEPLOYMENTS,
  version: 'v1beta2',
  description: 'How many machines Cluster API runs from one template, and how it replaces them.',
  fields: deploymentNotes,
  sections: [
    {
      title: 'General',
      fields: [...spec('clusterName', 'replicas'), ...machine('version', 'failureDomain')],
    },
    {
      title: 'Templates',
      description: 'Naming another template rolls out new machines. Editing the template itself does not.',
      fields: machine('infrastructureRef', 'bootstrap'),
    },
    {
      title: 'Rollout',
      fields: [
        ...spec('rollout', 'strategy', 'rolloutAfter', 'paused', 'minReadySeconds'),
        ...machine('minReadySeconds'),
      ],
    },
    { title: 'Machines', fields: [...spec('template/metadata'), ...machine('taints')] },
    {
      title: 'Deleting machines',
      fields: [...spec('deletion', 'remediation'), ...machine('deletion'), ...OLDER_TIMEOUTS],
      folded: true,
    },
    {
      title: 'Advanced',
      fields: [
        ...machine('clusterName', 'readinessGates', 'providerID'),
        ...spec('selector', 'machineNaming', 'machineNamingStrategy'),
        ...spec('progressDeadlineSeconds', 'revisionHistoryLimit'),
      ],
      folded: true,
    },
  ],
  verdict,
  facts(deployment) {
    const [template] = templateOf(deployment);
    return [
      ...fact('Desired', getAt(deployment, '/spec/replicas')),
      ...fact('Version', getAt(deployment, `${MACHINE}/version`)),
      ...fact('Template', template?.id, { kind: template?.kind }),
    ];
  },
  uses: templateOf,
  suggest: suggestTemplates,
  review: (document, before) => [...undoneByOthers(document, before), ...versionWarnings(document, before)],
  deleteEffect: () => ({ impact: 'replaces-nodes', note: 'Cluster API drains and deletes every machine.' }),
  nodes: machinesOfDeployment,
  nodeSource: 'cluster-list',
  pace: async (_cluster, _current, document) => paceOf(document),
};

function templateOf(deployment: Json): Reference[] {
  const [kind, id] = [textAt(deployment, `${TEMPLATE}/kind`), textAt(deployment, `${TEMPLATE}/name`)];
  const group =
    textAt(deployment, `${TEMPLATE}/apiGroup`) ?? textAt(deployment, `${TEMPLATE}/apiVersion`)?.split('/')[0];
  // Every provider's is a "…MachineTemplate", so its plural needs no discovery.
  return kind && id && group ? [{ kind: `${kind.toLowerCase()}s.${group}`, id }] : [];
}

/** It stays Available while it scales, so the phase says more. */
function verdict(deployment: JsonObject): Verdict | undefined {
  const phase = textAt(deployment, '/status/phase');
  if (phase === 'Failed') return { state: 'failing', label: 'Failed' };
  if (getAt(deployment, '/spec/paused') === true) return { state: 'pending', label: 'Paused' };
  if (phase !== 'ScalingUp' && phase !== 'ScalingDown') return undefined;
  return { state: 'pending', label: phase === 'ScalingUp' ? 'Scaling up' : 'Scaling down' };
}

function undoneByOthers(document: JsonObject, before?: JsonObject): Issue[] {
  const changes = (path: string): boolean =>
    before !== undefined && !equal(getAt(document, path), getAt(before, path));
  const warning = (path: string, message: string): Issue[] => [{ path, message, severity: 'warning' }];
  const labels = stringsAt(document, '/metadata/labels');
  const annotations = stringsAt(document, '/metadata/annotations');
  if ('topology.cluster.x-k8s.io/owned' in labels && changes('/spec'))
    return warning(
      '',
      "The Cluster's topology defines this, and will undo a change of what it sets. Edit the Cluster.",
    );
  if (
    'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size' in annotations &&
    changes('/spec/replicas')
  )
    return warning('/spec/replicas', 'The cluster autoscaler sets this too, and may change it back.');
  return [];
}

/** A rollout may run `maxSurge` machines above the number and `maxUnavailable` below it. */
function paceOf(deployment: JsonObject): string | undefined {
  if (getAt(deployment, '/spec/paused') === true) return 'but not while it is paused';
  const replicas = getAt(deployment, '/spec/replicas');
  const count = (key: string, usual: number, round: (share: number) => number): number => {
    const stated = STRATEGIES.map((strategy) => getAt(deployment, `${strategy}/rollingUpdate/${key}`)).find(
      (value) => value !== undefined,
    );
    if (typeof stated !== 'string') return typeof stated === 'number' ? stated : usual;
    return typeof replicas === 'number' ? round((Number.parseInt(stated, 10) * replicas) / 100) : Number.NaN;
  };
  const atOnce = count('maxSurge', 1, Math.ceil) + count('maxUnavailable', 0, Math.floor);
  return Number.isNaN(atOnce) ? undefined : `at most ${Math.max(atOnce, 1)} at a time`;
}
