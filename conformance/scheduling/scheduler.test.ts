import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { kubernetes } from '#providers/kubernetes/index.ts';
import { POOLS } from '#providers/kubernetes/testing/adapter.ts';
import { asking, rule } from '#providers/kubernetes/testing/pods.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { startKubeServer, type KubeServer } from '../kube/server.ts';
import { readUpstream } from '../upstream.ts';
import { budgetCases, cases, PODS_PER_POOL, ZONES } from './cases.ts';

const PATIENCE = { timeout: 150_000, interval: 150 };
const LONG_MS = 400_000;
const DEFAULT = '/api/v1/namespaces/default';
const DAEMON_SETS = '/apis/apps/v1/namespaces/default/daemonsets';
const JUDGED = `${DEFAULT}/pods?labelSelector=judged`;
const CLAIMS = '/apis/karpenter.sh/v1/nodeclaims';

let kube: KubeServer;
const each = (items, act) => pLimit(8).map(items, act);
const createAll = (path: string, objects) => each(objects, (object) => kube.call('POST', path, object));
const removeJudged = () => kube.call('DELETE', `${JUDGED}&gracePeriodSeconds=0`);

function launch(program: string, ...flags: string[]) {
  const common = [`--kubeconfig=${kube.kubeconfigs.admin}`, '--leader-elect=false', '--secure-port=0'];
  kube.launch(program, [...common, '--kube-api-qps=500', '--kube-api-burst=1000', ...flags]);
}

/** The gateway, under the role in `deploy/` and no more. */
async function gateway() {
  const connections = [{ id: 'real', provider: 'kubernetes', kubeconfig: kube.kubeconfigs.viewer }];
  const started = await gatewayForTest({ providers: [kubernetes], config: { connections } });
  const get = async (path: string) => (await started.request('GET', `/api/v1/${path}`)).body;
  await vi.waitFor(
    async () => expect((await get(`resources?kind=${POOLS}`)).total).toBe(cases.length),
    PATIENCE,
  );
  return get;
}

beforeAll(async () => {
  kube = await startKubeServer({ flags: ['--disable-admission-plugins=TaintNodesByCondition'] });
  await kube.install(parse(readUpstream('more-crds/karpenter.sh_nodeclaims.yaml')));
  await createAll(
    '/apis/karpenter.sh/v1/nodepools',
    cases.map(({ nodePool }) => nodePool),
  );
  await createAll(
    '/api/v1/nodes',
    cases.flatMap(({ nodes }) => nodes),
  );
  await createAll(
    DAEMON_SETS,
    cases.flatMap(({ daemonSet }) => daemonSet ?? []),
  );
  for (const zone of ZONES) {
    const [accessModes, storage] = [['ReadWriteMany'], { storage: '1Gi' }];
    const required = {
      nodeSelectorTerms: [{ matchExpressions: [rule('topology.kubernetes.io/zone', 'In', zone)] }],
    };
    const spec = {
      accessModes,
      capacity: storage,
      csi: { driver: 'example.com', volumeHandle: zone },
      nodeAffinity: { required },
    };
    await kube.call('POST', '/api/v1/persistentvolumes', { metadata: { name: zone }, spec });
    await kube.call('POST', `${DEFAULT}/persistentvolumeclaims`, {
      metadata: { name: zone, annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } },
      spec: { accessModes, resources: { requests: storage }, volumeName: zone },
    });
  }
}, LONG_MS);
afterAll(() => kube?.stop());

it('names the missing permission, and needs none beyond the role in deploy/', async () => {
  const get = await gateway();
  expect(await get('pending')).toMatchObject({
    checked: false,
    notChecked: [expect.stringContaining('permission to list pods')],
  });
  const documents = parseAllDocuments(
    readFileSync(new URL('../../deploy/rbac.yaml', import.meta.url), 'utf8'),
  );
  await kube.grant(
    'viewer',
    documents.map((document) => document.toJS()).find(({ kind }) => kind === 'ClusterRole').rules,
  );
  await vi.waitFor(
    async () => expect(await get('pending')).toMatchObject({ checked: true, notChecked: [] }),
    PATIENCE,
  );
});

it("gives the verdict of Kubernetes' scheduler wherever it gives one", { timeout: LONG_MS }, async () => {
  // No scheduler runs yet, so every pod waits.
  const pods = cases.flatMap((drawn) => drawn.pods);
  await createAll(`${DEFAULT}/pods`, pods);
  const get = await gateway();
  const pending = await vi.waitFor(async () => {
    const answer = await get('pending');
    expect(answer).toMatchObject({ total: pods.length, notChecked: [] });
    return answer.items;
  }, PATIENCE);
  const ours = new Map(
    pending.map(({ name, pools }) => [name, pools.find((pool) => name.startsWith(`${pool.name}-`))]),
  );
  await removeJudged();

  launch('kube-scheduler');
  launch('kube-controller-manager', '--controllers=daemonset,disruption');
  await vi.waitFor(async () => {
    const sets = (await kube.call('GET', DAEMON_SETS)).items.map(({ status }) => status);
    expect(sets.every(({ observedGeneration }) => observedGeneration)).toBe(true);
    const placed = (await kube.call('GET', `${DEFAULT}/pods?labelSelector=daemon`)).items.filter(
      ({ spec }) => spec.nodeName,
    );
    expect(placed).toHaveLength(sets.reduce((sum, status) => sum + status.desiredNumberScheduled, 0));
  }, PATIENCE);

  // One pod of each pool at a time, so that none takes another's room.
  const theirs = new Map();
  for (let round = 0; round < PODS_PER_POOL; round++) {
    await createAll(
      `${DEFAULT}/pods`,
      cases.map((drawn) => drawn.pods[round]),
    );
    await vi.waitFor(async () => {
      for (const { metadata, spec, status } of (await kube.call('GET', JUDGED)).items) {
        const refusal = status.conditions?.find(({ reason }) => reason === 'Unschedulable');
        expect(spec.nodeName ?? refusal).toBeDefined();
        theirs.set(metadata.name, { fits: spec.nodeName !== undefined, refusal: refusal?.message });
      }
    }, PATIENCE);
    await removeJudged();
  }

  const judged = [...ours].filter(([, { fits }]) => fits !== null);
  const differing = judged.filter(([name, { fits }]) => fits !== theirs.get(name).fits);
  expect(
    differing.map(([name, { reasons }]) => ({
      name,
      reasons,
      ...theirs.get(name),
      pod: JSON.stringify(pods.find(({ metadata }) => metadata.name === name)),
    })),
  ).toEqual([]);
  expect(judged.length).toBeGreaterThanOrEqual(500);
  expect(judged.filter(([, { fits }]) => fits).length).toBeGreaterThan(100);
  const soleReasons = judged.flatMap(([, { reasons }]) => (reasons.length === 1 ? reasons[0].message : []));
  for (const reason of [/tolerate/, /does not offer/, /machines has/, /volume/, /vCPU/, /GiB/, /gpu/])
    expect(soleReasons.filter((message) => reason.test(message)).length, String(reason)).toBeGreaterThan(2);
});

it(
  'says that a budget forbids an eviction exactly where the eviction API refuses it',
  { timeout: LONG_MS },
  async () => {
    const nodeName = cases[0]!.nodes[0]!.metadata.name;
    const named = budgetCases.map((drawn, index) => ({ ...drawn, namespace: `budgets-${index}` }));
    const pods = named.flatMap(({ namespace, pods: own }) =>
      own.map((pod, index) => ({ ...pod, namespace, name: `pod-${index}` })),
    );
    const pathOf = ({ namespace, name }) => `/api/v1/namespaces/${namespace}/pods/${name}`;
    await createAll(
      '/api/v1/namespaces',
      named.map(({ namespace }) => ({ metadata: { name: namespace } })),
    );
    await each(pods, async ({ namespace, name, app, state }) => {
      await kube.call('POST', `/api/v1/namespaces/${namespace}/pods`, {
        metadata: { name, labels: { app } },
        spec: { nodeName, containers: [asking({})] },
      });
      const conditions = [{ type: 'Ready', status: state === 'ready' ? 'True' : 'False' }];
      if (state !== 'pending')
        await kube.call('PATCH', `${pathOf({ namespace, name })}/status`, {
          status: { phase: 'Running', conditions },
        });
    });
    await each(named, ({ namespace, budgets }) =>
      createAll(
        `/apis/policy/v1/namespaces/${namespace}/poddisruptionbudgets`,
        budgets.map((spec, index) => ({ metadata: { name: `budget-${index}` }, spec })),
      ),
    );
    await vi.waitFor(async () => {
      const { items } = await kube.call('GET', '/apis/policy/v1/poddisruptionbudgets');
      expect(items.every(({ status }) => status.observedGeneration)).toBe(true);
    }, PATIENCE);

    const connection = kubernetes.connect({ kubeconfig: kube.kubeconfigs.viewer }, { directory: '.' });
    onTestFinished(() => connection.close!());
    const read = await connection.pods!.running();
    expect(read.gaps).toEqual([]);
    const ours = new Map(
      read.pods
        .get(nodeName)!
        .map(({ workload, name, hold }) => [pathOf({ ...workload, name }), hold?.refusesEviction ?? false]),
    );
    const verdicts = await each(pods, async (pod) => {
      const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: pod.name } };
      const { status } = await kube.request('POST', `${pathOf(pod)}/eviction?dryRun=All`, eviction);
      return { ...pod, status, refuses: ours.get(pathOf(pod)) };
    });
    expect(verdicts.filter(({ status, refuses }) => refuses !== (status !== 201))).toEqual([]);
    expect(verdicts.length).toBeGreaterThanOrEqual(500);
    // 500 is the answer for a pod under two budgets.
    for (const answer of [201, 429, 500])
      expect(verdicts.filter(({ status }) => status === answer).length).toBeGreaterThan(20);
  },
);

it("reads a rollout from NodeClaims that Karpenter's CRD admits", async () => {
  const { nodePool, nodes } = cases.find((drawn, index) => index > 0 && drawn.nodes.length >= 3)!;
  const { name: pool } = nodePool.metadata;
  const holding = (type: string, reason = type) => ({
    type,
    reason,
    status: 'True',
    message: '',
    lastTransitionTime: '2026-11-02T10:00:00Z',
  });
  const drifted = holding('Drifted', 'AMIDrift');
  for (const [index, conditions] of [[], [drifted], [drifted]].entries()) {
    const [name, nodeName] = [`claim-${index}`, nodes[index]!.metadata.name];
    const spec = { nodeClassRef: nodePool.spec.template.spec.nodeClassRef, requirements: [] };
    await kube.call('POST', CLAIMS, {
      apiVersion: 'karpenter.sh/v1',
      kind: 'NodeClaim',
      metadata: { name, labels: { 'karpenter.sh/nodepool': pool } },
      spec,
    });
    await kube.call('PATCH', `${CLAIMS}/${name}/status`, {
      status: { nodeName, imageID: `ami-${index}`, conditions: [holding('Initialized'), ...conditions] },
    });
  }
  await kube.call('PATCH', `/api/v1/nodes/${nodes[2]!.metadata.name}`, {
    metadata: { annotations: { 'karpenter.sh/do-not-disrupt': 'true' } },
  });

  const get = await gateway();
  expect(await get(`resources/real/${POOLS}/-/${pool}/rollout`)).toMatchObject({
    items: [
      { state: 'current', image: 'ami-0' },
      { state: 'drifted', reason: 'The node class selects another image.' },
      { state: 'held', reason: 'The node has karpenter.sh/do-not-disrupt.' },
    ],
    notChecked: [],
  });
  const [operation] = (await get(`resources/real/${POOLS}/-/${pool}/activity`)).operations;
  expect(operation).toMatchObject({ state: 'running', detail: '1 of 3 nodes current' });
});
