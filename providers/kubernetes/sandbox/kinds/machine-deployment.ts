import { canonical, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { digitsOf } from '../../../kit/cluster-outline.ts';
import { DEPLOYMENT_LABEL } from '../../overlays/cluster-api/machines.ts';
import { stringsAt, textAt } from '../../../kit/read.ts';
import {
  boolean,
  column,
  condition,
  integer,
  object,
  oneOf,
  string,
  stringMap,
  type Definition,
} from '../definition.ts';

/** So that a mistyped number cannot fill a reply. */
const MOST_MACHINES = 200;

const amount = { 'x-kubernetes-int-or-string': true };
const reference = object(
  { apiGroup: string, kind: string, name: string },
  { required: ['apiGroup', 'kind', 'name'] },
);

const machine = object(
  {
    clusterName: string,
    version: string,
    failureDomain: string,
    infrastructureRef: reference,
    bootstrap: object({ configRef: reference, dataSecretName: string }),
    deletion: object({ nodeDrainTimeoutSeconds: integer({ minimum: 0 }) }),
  },
  { required: ['bootstrap', 'clusterName', 'infrastructureRef'] },
);

const strategy = object(
  {
    type: oneOf(['RollingUpdate', 'OnDelete']),
    rollingUpdate: object({ maxSurge: amount, maxUnavailable: amount }),
  },
  { required: ['type'] },
);

function replicasOf(deployment: JsonObject): number {
  const replicas = getAt(deployment, '/spec/replicas');
  return Math.min(typeof replicas === 'number' ? replicas : 1, MOST_MACHINES);
}

export const machineDeployments: Definition = {
  type: {
    group: 'cluster.x-k8s.io',
    version: 'v1beta2',
    plural: 'machinedeployments',
    kind: 'MachineDeployment',
    namespaced: true,
  },
  spec: object(
    {
      clusterName: string,
      replicas: integer({ minimum: 0 }),
      paused: boolean,
      selector: object({ matchLabels: stringMap }),
      rollout: object({ strategy }),
      deletion: object({ order: oneOf(['Random', 'Newest', 'Oldest']) }),
      template: object({ metadata: object({ labels: stringMap }), spec: machine }, { required: ['spec'] }),
    },
    { required: ['clusterName', 'selector', 'template'] },
  ),
  columns: [column('Cluster', '/spec/clusterName'), column('Up-to-date', '/status/upToDateReplicas')],
  reconcile: (deployment) => ({
    phase: 'Running',
    replicas: replicasOf(deployment),
    upToDateReplicas: replicasOf(deployment),
    conditions: [condition(deployment, 'Available', 'Available')],
  }),
};

/** The sandbox stores no Machines. They follow from the deployment, so it scales and rolls out at once. */
export function machinesOf(deployment: JsonObject): JsonObject[] {
  const { name = '', namespace = '', creationTimestamp = '' } = stringsAt(deployment, '/metadata');
  const rolled = ['version', 'infrastructureRef', 'bootstrap'].map(
    (key) => getAt(deployment, `/spec/template/spec/${key}`) ?? null,
  );
  const machineSet = `${name}-${digitsOf(canonical(rolled)).slice(0, 5)}`;
  return Array.from({ length: replicasOf(deployment) }, (_, index) => {
    const own = `${machineSet}-${digitsOf(machineSet + index).slice(0, 5)}`;
    const labels = { ...stringsAt(deployment, '/spec/template/metadata/labels'), [DEPLOYMENT_LABEL]: name };
    return {
      metadata: { name: own, namespace, creationTimestamp, labels },
      spec: { version: textAt(deployment, '/spec/template/spec/version') ?? null },
      status: { phase: 'Running', nodeRef: { name: own } },
    };
  });
}
