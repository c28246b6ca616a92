import { afterAll, beforeAll, expect, test } from 'vitest';
import { setAt } from '#core/pointer.ts';
import { consequencesOfEdits } from '#providers/kit/testing/review.ts';
import { kubernetes } from '#providers/kubernetes/index.ts';
import {
  DEPLOYMENT_LABEL,
  MACHINE_DEPLOYMENTS,
} from '#providers/kubernetes/overlays/cluster-api/machines.ts';
import { AKS_NODE_CLASSES } from '#providers/kubernetes/overlays/karpenter/nodes.ts';
import { azure } from '#providers/kubernetes/sandbox/seed/azure.ts';
import { clusterApi } from '#providers/kubernetes/sandbox/seed/cluster-api.ts';
import { kindOf, prepareEdit } from '#providers/kubernetes/testing/adapter.ts';
import { MORE_CRDS, startKubeServer, type KubeServer } from './server.ts';

let kube: KubeServer;
let connection;

beforeAll(async () => {
  kube = await startKubeServer({ crds: MORE_CRDS });
  // Only a Machine's labels and status are read, so a bare CRD stands in for the published one.
  const openAPIV3Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  await kube.install({
    metadata: { name: 'machines.cluster.x-k8s.io' },
    spec: {
      group: 'cluster.x-k8s.io',
      scope: 'Namespaced',
      names: { kind: 'Machine', plural: 'machines' },
      versions: [{ name: 'v1beta2', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  });
  connection = kubernetes.connect({ kubeconfig: kube.kubeconfigs.admin }, { directory: '.' });
});

afterAll(async () => {
  connection?.close();
  await kube?.stop();
});

async function created(id: string, parent: string, spec: object) {
  const kind = await kindOf(connection, id);
  const { blank } = await kind.describe(parent);
  await (await kind.prepareCreate(parent, { ...setAt(blank, '/metadata/name', 'one'), spec }, {})).send();
  return { kind, current: await kind.read(parent, 'one') };
}

test('a MachineDeployment is found without configuration, counts its own Machines, and scales', async () => {
  for (const [name, owner] of Object.entries({ a: 'one', b: 'one', c: 'one', d: 'other' })) {
    await kube.call('POST', '/apis/cluster.x-k8s.io/v1beta2/namespaces/default/machines', {
      apiVersion: 'cluster.x-k8s.io/v1beta2',
      kind: 'Machine',
      metadata: { name, labels: { [DEPLOYMENT_LABEL]: owner } },
    });
  }
  const { kind, current } = await created(MACHINE_DEPLOYMENTS, 'default', clusterApi[0].spec);
  const edits = { '/spec/replicas': 0 };
  expect(await consequencesOfEdits(kind, current, edits)).toMatchObject({
    sentence: 'Removes 3 of 3 nodes',
    nodes: { names: ['a', 'b', 'c'] },
  });
  await (await prepareEdit(kind, current, edits)).send();
  expect((await kind.read('default', 'one')).document.spec.replicas).toBe(0);
});

test("an AKSNodeClass is found without configuration, and the server's refusal lands at its field", async () => {
  const { kind, current } = await created(AKS_NODE_CLASSES, '-', azure[0].spec);
  const refused = await prepareEdit(kind, current, { '/spec/maxPods': 5 });
  expect(await refused.rehearse().catch(({ issues }) => issues)).toMatchObject([{ path: '/spec/maxPods' }]);
});
