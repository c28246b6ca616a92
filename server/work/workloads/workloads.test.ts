import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import { edited, CLASSES, POOLS } from '#providers/kubernetes/testing/adapter.ts';
import { podCluster, runningPod } from '#providers/kubernetes/testing/pod-cluster.ts';
import { providers } from '#providers/registry.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';

const TAINTS = '/spec/template/spec/taints';
const KEY = 'example.com/workload';
const ZONE = 'topology.kubernetes.io/zone';
const pool = (name: string, connection = 'kubernetes') => `${connection}/${POOLS}/-/${name}`;
const tolerating = { tolerations: [{ key: KEY, value: 'checkout' }] };
const dedicated = { ...tolerating, nodeSelector: { [KEY]: 'checkout' } };
const RETAINT = { [`${TAINTS}/0/value`]: 'payments' };
const NEW_TAINT = [{ key: 'team', value: 'a', effect: 'NoSchedule' }];

/** A read of pods is shared for ten times as long as it took, which on a busy machine is seconds. */
function nextRead() {
  const now = performance.now.bind(performance);
  performance.now = () => now() + 20_000;
  onTestFinished(() => void Reflect.deleteProperty(performance, 'now'));
}

/** The sandbox's controllers and a wave's looks go by the date, and wait seconds between steps. */
function hurryTheDate() {
  vi.useFakeTimers({ toFake: ['Date'] });
  const ticking = setInterval(() => vi.advanceTimersByTime(40), 10);
  onTestFinished(() => {
    clearInterval(ticking);
    vi.useRealTimers();
  });
}

function clientOf(gateway) {
  const get = async (path: string, token?: string) =>
    (await gateway.request('GET', `/api/v1/${path}`, { token })).body;
  async function item(resource: string, edits: object) {
    const base = (await get(`resources/${resource}`)).document;
    return { resource, base, draft: edited(base, edits) };
  }
  async function put(resource: string, edits: object, { query = '', token, digest } = {}) {
    const { base, draft } = await item(resource, edits);
    return gateway.request('PUT', `/api/v1/resources/${resource}${query}`, {
      body: { base, draft, digest },
      token,
    });
  }
  return {
    ...gateway,
    get,
    item,
    put,
    plan: async (resource: string, edits: object, token?: string) =>
      (await put(resource, edits, { query: '?dryRun=true', token })).body,
    nodesOf: async (resource: string) =>
      (await get(`resources/${resource}/nodes`)).items.map(({ name }) => name),
  };
}

async function setUp(config = {}) {
  const { lists, provider } = podCluster();
  const all = providers.map((each) => (each.id === provider.id ? provider : each));
  const client = clientOf(await gatewayForTest({ providers: config.clusters ? all : [provider], config }));
  // A read of pods that ran beside the first fill would be slow, and so be shared for longer than `nextRead` waits.
  await client.get('resources?limit=1');
  const [checkout, general] = [await client.nodesOf(pool('checkout')), await client.nodesOf(pool('general'))];
  lists.pods = [
    runningPod('shop/cart-1', checkout[0], dedicated, { owner: 'cart' }),
    runningPod('shop/cart-2', checkout[1], dedicated, { owner: 'cart' }),
    runningPod('shop/mailer-1', checkout[1], tolerating, { owner: 'mailer' }),
    runningPod('web/site-1', general[0], {}, { owner: 'site' }),
  ];
  return { ...client, lists, checkout, general };
}

const CART = { namespace: 'shop', kind: 'Deployment', name: 'cart', pods: 2 };

describe('a plan', () => {
  test('names who is stranded, who moves, and the nodes that this holds', async () => {
    const { plan, checkout } = await setUp();
    const { workloads, consequences } = await plan(pool('checkout'), RETAINT);
    expect(workloads).toMatchObject({
      checked: true,
      stranded: [{ ...CART, reason: `does not tolerate ${KEY}=payments` }],
      moved: [{ name: 'mailer', to: { name: 'general' }, certain: true }],
      blocked: checkout
        .slice(0, 2)
        .map((node) => ({ node, reason: 'The pods of shop/cart would fit nowhere.' })),
      notChecked: [],
    });
    expect(consequences.sentence).toMatch(/at most 1 at a time.*; 2 of them are held for now$/);
    expect((await plan(pool('checkout'), { '/spec/weight': 5 })).workloads).toMatchObject({
      total: 2,
      stranded: [],
      moved: [],
      blocked: [],
    });
  });

  test('of a delete strands what only that pool offers', async () => {
    const { request } = await setUp();
    const { workloads } = (await request('DELETE', `/api/v1/resources/${pool('checkout')}?dryRun=true`)).body;
    expect(workloads.stranded).toEqual([
      { ...CART, reason: `needs ${KEY}=checkout, which no other pool offers` },
    ]);
    expect(workloads.blocked).toEqual([]);
  });

  test("follows owners to the top, and leaves out DaemonSets' and finished pods", async () => {
    const { plan, lists, checkout } = await setUp();
    const ownedBy = (kind: string, name: string) => ({ ownerReferences: [{ kind, name, controller: true }] });
    lists.jobs = [{ metadata: { namespace: 'a', name: 'nightly-1', ...ownedBy('CronJob', 'nightly') } }];
    lists.replicasets = [
      { metadata: { namespace: 'a', name: 'canary-abc12', ...ownedBy('Rollout', 'canary') } },
    ];
    lists.daemonsets = [
      { metadata: { namespace: 'a', name: 'agent' }, spec: { template: { spec: tolerating } } },
    ];
    lists.pods = [
      runningPod('a/bare', checkout[0], dedicated),
      runningPod('a/canary-1', checkout[0], dedicated, { owner: 'canary' }),
      runningPod('a/nightly-1-x', checkout[0], dedicated, ownedBy('Job', 'nightly-1')),
      runningPod('a/agent-x', checkout[0], tolerating, ownedBy('DaemonSet', 'agent')),
      { ...runningPod('a/done', checkout[0], dedicated), status: { phase: 'Succeeded' } },
    ];
    const { stranded, droppedDaemonSets } = (await plan(pool('checkout'), RETAINT)).workloads;
    expect(stranded.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      'Pod bare',
      'Rollout canary',
      'CronJob nightly',
    ]);
    expect(droppedDaemonSets).toEqual([{ namespace: 'a', kind: 'DaemonSet', name: 'agent' }]);
  });

  test('holds a pod to the zone of its volume, or says that it could not', async () => {
    const { plan, lists, general } = await setUp();
    const matchExpressions = [
      { key: 'topology.ebs.csi.aws.com/zone', operator: 'In', values: ['eu-central-1a'] },
    ];
    lists.pods = [
      runningPod('db/main-0', general[0], { volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] }),
    ];
    lists.persistentvolumeclaims = [
      { metadata: { namespace: 'db', name: 'data' }, spec: { volumeName: 'pv' } },
    ];
    lists.persistentvolumes = [
      {
        metadata: { name: 'pv' },
        spec: { nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions }] } } },
      },
    ];
    const elsewhere = {
      '/spec/template/spec/requirements/4': { key: ZONE, operator: 'In', values: ['eu-central-1b'] },
    };
    expect((await plan(pool('general'), elsewhere)).workloads.stranded).toMatchObject([
      { name: 'main-0', reason: 'has a volume in eu-central-1a, which the pool does not offer' },
    ]);

    lists.persistentvolumes = 'forbidden';
    nextRead();
    expect((await plan(pool('general'), elsewhere)).workloads).toMatchObject({
      stranded: [],
      notChecked: [
        'The zones of its volumes, for db/main-0.',
        expect.stringContaining('permission to list persistentvolumes'),
      ],
    });
  });

  test('names what holds the nodes of a pool, and of its class', async () => {
    const { plan, lists, checkout, general } = await setUp();
    const status = { disruptionsAllowed: 0 };
    lists.poddisruptionbudgets = [
      {
        metadata: { namespace: 'web', name: 'site' },
        spec: { selector: { matchLabels: { app: 'site' } } },
        status,
      },
    ];
    lists.pods.push(
      runningPod('a/batch', checkout[3], dedicated, {
        annotations: { 'karpenter.sh/do-not-disrupt': 'true' },
      }),
    );
    const byBudget = {
      node: general[0],
      reason: 'The PodDisruptionBudget web/site allows no eviction of web/site-1.',
    };
    const byPod = { node: checkout[3], reason: 'The pod a/batch has karpenter.sh/do-not-disrupt.' };
    expect(
      (await plan(pool('general'), { '/spec/template/spec/expireAfter': '1h' })).workloads.blocked,
    ).toEqual([byBudget]);
    const ofClass = (await plan(`kubernetes/${CLASSES}/-/standard`, { '/spec/role': 'other' })).workloads;
    expect(ofClass.blocked).toEqual(expect.arrayContaining([byBudget, byPod]));
    expect(ofClass.blocked).toHaveLength(2);
    expect(ofClass.notChecked).toEqual([expect.stringContaining('Whether the pods fit')]);
  });

  test('does not pass a write that reaches nodes through a kind which is no pool', async () => {
    const { request, plan } = await setUp();
    const nodeClass = `kubernetes/${CLASSES}/-/standard`;
    expect(
      (await request('DELETE', `/api/v1/resources/${nodeClass}?dryRun=true`)).body.workloads.checked,
    ).toBe(false);
    expect((await plan(nodeClass, { '/metadata/labels/a': 'b' })).workloads).toBeUndefined();
  });

  test('knows that a class which is not ready starts no node', async () => {
    const { plan } = await setUp();
    const { stranded } = (
      await plan(pool('checkout'), { '/spec/template/spec/nodeClassRef/name': 'standard-al2' })
    ).workloads;
    expect(stranded).toEqual([
      { ...CART, reason: 'gets no node from the pool, as its node class is not ready' },
    ]);
  });

  test('does not count as fitting what fitted no pool before, nor a pool above its limit', async () => {
    const { plan, put } = await setUp();
    const { workloads } = await plan(pool('checkout'), { '/spec/limits/cpu': 8 });
    expect(workloads.overLimit).toBe('The pool has 24 vCPU against a limit of 8 vCPU');
    await put(pool('checkout'), RETAINT);
    const later = (await plan(pool('checkout'), { '/spec/limits/cpu': 70 })).workloads;
    expect(later).toMatchObject({ stranded: [], alreadyUnfit: [CART, { name: 'mailer' }] });
    expect(later.overLimit).toBeUndefined();
  });

  test('names the missing permission, and the save goes through', async () => {
    const { plan, put, lists } = await setUp();
    lists.pods = 'forbidden';
    const { workloads, digest } = await plan(pool('checkout'), RETAINT);
    expect(workloads).toMatchObject({
      checked: false,
      notChecked: ["The connection's account lacks the permission to list pods."],
    });
    expect((await put(pool('checkout'), RETAINT, { digest })).status).toBe(200);
  });

  test('is void once another workload would be stranded, but not for more pods of the same', async () => {
    const { plan, put, lists, checkout } = await setUp();
    const { digest } = await plan(pool('checkout'), RETAINT);
    lists.pods.push(runningPod('shop/cart-3', checkout[2], dedicated, { owner: 'cart' }));
    nextRead();
    expect((await plan(pool('checkout'), RETAINT)).digest).toBe(digest);
    lists.pods.push(runningPod('shop/till-1', checkout[2], dedicated, { owner: 'till' }));
    nextRead();
    expect((await put(pool('checkout'), RETAINT, { digest })).body.code).toBe('plan-changed');
  });

  test('shows a policy who is stranded', async () => {
    const rule = 'plan.workloads.checked && plan.workloads.stranded.all(w, w.namespace != "shop")';
    const { put } = await setUp({ policies: [{ name: 'strands', rule, otherwise: 'deny', message: 'No.' }] });
    expect((await put(pool('checkout'), RETAINT)).body.code).toBe('policy-denied');
    expect((await put(pool('checkout'), { '/spec/weight': 5 })).status).toBe(200);
  });
});

test('someone scoped to one pool learns of no other pool or pod, and nobody of environments or commands', async () => {
  const { plan, put, get, token, request, item, lists, checkout, logLines } = await setUp();
  const telling = {
    containers: [{ env: [{ name: 'A', value: 'hunter2' }], command: ['hunter2'] }],
    ...dedicated,
  };
  lists.pods.push(
    ...[checkout[0], undefined].map((node) =>
      runningPod(`shop/job-${node ? 1 : 2}`, node, telling, { annotations: { note: 'hunter2' } }),
    ),
  );
  const scoped = await token({ scopes: [pool('checkout')] });
  const change = await request('POST', '/api/v1/changes', {
    body: { title: 'Retaint', items: [await item(pool('checkout'), RETAINT)] },
  });
  expect(change.body.items[0].plan.workloads.moved[0].to.name).toBe('general');

  const seen = [
    await plan(pool('checkout'), RETAINT, scoped),
    (await put(pool('checkout'), RETAINT, { token: scoped, digest: 'old' })).body.plan,
    (await get(`changes/${change.body.id}`, scoped)).items[0].plan,
  ];
  for (const { workloads } of seen) {
    expect(workloads.moved).toMatchObject([{ name: 'mailer' }]);
    expect(JSON.stringify(workloads)).not.toMatch(/general|site/);
  }
  expect(await get('pending', scoped)).toMatchObject({ items: [], checked: false });
  expect((await get('overview', scoped)).waitingPods.total).toBe(0);
  const body = { pod: 'shop/job-2', draft: edited((await item(pool('checkout'), {})).base, RETAINT) };
  const admission = (as?: string) =>
    request('POST', `/api/v1/admission/${pool('checkout')}`, { token: as, body });
  expect((await admission(scoped)).body).toEqual({});
  expect((await admission()).body.edit.steps).toEqual([`Remove the taint ${KEY}=payments`]);

  const pending = await get('pending');
  expect(pending.total).toBe(1);
  expect(JSON.stringify([change.body, pending, logLines])).not.toContain('hunter2');
});

test('two pools in one change cannot count on each other, and can count on one that it creates', async () => {
  const { plan, request, item, lists, checkout, general } = await setUp();
  lists.pods = [runningPod('a/left', checkout[0], tolerating), runningPod('a/right', general[0], tolerating)];
  const edits = { checkout: RETAINT, general: { [TAINTS]: NEW_TAINT } };
  const items = [];
  for (const [name, edit] of Object.entries(edits)) {
    expect((await plan(pool(name), edit)).workloads.stranded).toEqual([]);
    items.push(await item(pool(name), edit));
  }
  const strandedIn = ({ body }) =>
    body.items.map((each) => each.plan.workloads?.stranded.map(({ name }) => name));
  const spare = {
    type: 'create',
    resource: `kubernetes/${POOLS}/-`,
    draft: edited(items[1].base, { '/metadata': { name: 'spare' } }),
  };
  const rescued = await request('POST', '/api/v1/changes?dryRun=true', {
    body: { title: 'Both', items: [...items, spare] },
  });
  expect(strandedIn(rescued)).toEqual([[], [], undefined]);

  const { id } = (await request('POST', '/api/v1/changes', { body: { title: 'Both', items } })).body;
  expect(strandedIn(await request('GET', `/api/v1/changes/${id}`))).toEqual([['left'], ['right']]);
  await request('POST', `/api/v1/changes/${id}/apply`, { body: {} });
  await vi.waitFor(
    async () =>
      expect((await request('GET', `/api/v1/changes/${id}?plans=false`)).body.state).toBe('applied'),
    20_000,
  );
});

describe("another provider's pool", () => {
  const tolerant = { tolerations: [{ operator: 'Exists' }] };

  test.each([
    ['cloudfleet', 'fleet', { '/taints': NEW_TAINT }],
    ['spot', 'aws-vng', { '/taints': NEW_TAINT }],
    ['spot', 'gke-vng', { '/taints': NEW_TAINT }],
    ['spot', 'aks-vng', { '/taints': NEW_TAINT }],
    ['castai', 'node-template', { '/shouldTaint': true, '/customTaints': NEW_TAINT }],
  ])('is judged by the pods of its cluster: %s %s', async (connection, kind, edits) => {
    const { plan, get, nodesOf, lists } = await setUp({
      clusters: [{ name: 'one', members: ['kubernetes', `${connection}/${kind}`] }],
    });
    for (const { denied, status, ...resource } of (await get(`resources?kind=${kind}`)).items) {
      const [node] =
        denied.update ||
        status.state !== 'ready' ||
        resource.document.taints?.length ||
        resource.document.shouldTaint
          ? []
          : await nodesOf(addressPath(resource));
      if (!node) continue;
      lists.pods = [runningPod('a/strict', node), runningPod('a/tolerant', node, tolerant)];
      const { checked, total, stranded, moved } = (await plan(addressPath(resource), edits)).workloads;
      expect([checked, total]).toEqual([true, 2]);
      expect([...stranded, ...moved]).toMatchObject([{ name: 'strict', reason: 'does not tolerate team=a' }]);
      return;
    }
    expect.unreachable('The sandbox has no such pool with nodes.');
  });

  test('says why it was not judged', async () => {
    const { plan, get } = await setUp({ clusters: [{ name: 'one', members: ['kubernetes', 'cloudfleet'] }] });
    const find = async (query: string) => addressPath((await get(`resources?${query}`)).items[0]);
    const fleet = await plan(await find('kind=fleet&q=general'), { '/taints': NEW_TAINT });
    expect(fleet.workloads).toMatchObject({
      checked: false,
      notChecked: [expect.stringContaining('No pod runs on any of these nodes')],
    });
    const group = await plan(await find('kind=aws-vng'), { '/taints': NEW_TAINT });
    expect(group.workloads).toMatchObject({
      checked: false,
      notChecked: [expect.stringContaining('no Kubernetes connection')],
    });
  });
});

test('each pod that waits has a verdict of every pool, nearest first', async () => {
  const { get, lists } = await setUp();
  const spread = { topologySpreadConstraints: [{ whenUnsatisfiable: 'DoNotSchedule' }] };
  lists.pods = [
    ...[1, 2].map((number) => runningPod(`a/fits-${number}`, undefined, dedicated, { owner: 'fits' })),
    runningPod('a/spread', undefined, spread),
    runningPod('a/untolerated', undefined, { nodeSelector: dedicated.nodeSelector }),
    runningPod('a/gated', undefined, { schedulingGates: [{ name: 'quota' }] }),
  ];
  const { items, total } = await get('pending?connection=kubernetes');
  expect(items.map(({ name, pools: [nearest] }) => [name, nearest.resource, nearest.fits])).toEqual([
    ['fits-1', pool('checkout'), true],
    ['fits-2', pool('checkout'), true],
    ['spread', pool('general'), null],
    ['untolerated', pool('general'), false],
  ]);
  expect(items[3].pools.slice(0, 2)).toMatchObject([
    { edit: [`Add the label ${KEY}=checkout`] },
    {
      reasons: [{ message: `Does not tolerate ${KEY}=checkout.` }],
      edit: [`Remove the taint ${KEY}=checkout`],
    },
  ]);
  expect(items[3].pools).toHaveLength(4);
  expect((await get('pending?group=workload')).items.map(({ pods }) => pods)).toEqual([2, 1, 1]);
  expect((await get('overview')).waitingPods).toEqual({
    total,
    clusters: [{ name: 'kubernetes', pods: 4 }],
    read: 1,
    unread: 0,
  });
});

test('an offered limit has room for all the pods of a workload, and a viewer is told why they cannot make it', async () => {
  const { get, put, token, lists } = await setUp();
  await put(pool('checkout'), { '/spec/limits/cpu': 24 });
  const large = { ...dedicated, containers: [{ resources: { requests: { cpu: '3' } } }] };
  lists.pods = [1, 2, 3].map((number) => runningPod(`a/big-${number}`, undefined, large, { owner: 'big' }));
  const [nearest] = (await get('pending', await token({ role: 'viewer' }))).items[0].pools;
  expect(nearest).toMatchObject({
    edit: ['Raise the limit to 36 vCPU'],
    denied: expect.stringContaining('viewer'),
  });
});

test("a rollout that stalls is on its cluster's page, and the wave behind it says what holds it", async () => {
  const { get, item, request } = clientOf(await gatewayForTest({ sandbox: {} }));
  const frozen = { '/spec/template/spec/expireAfter': '1h', '/spec/disruption/budgets': [{ nodes: '0' }] };
  const items = [await item(pool('general'), frozen), await item(pool('inference'), { '/spec/weight': 5 })];
  const { id } = (
    await request('POST', '/api/v1/changes', {
      body: { title: 'Renew', items, waves: { sizes: [1], waitForRollout: true } },
    })
  ).body;
  hurryTheDate();
  await request('POST', `/api/v1/changes/${id}/apply`, { body: {} });
  await vi.waitFor(
    async () => {
      expect((await get(`changes/${id}?plans=false`)).progress.waitingFor).toMatch(
        /^general .* stalled with 10 nodes left.*budget is 0/,
      );
      const { notReady } = await get('clusters/shop-prod');
      expect(notReady.items).toContainEqual(
        expect.objectContaining({ name: 'general', status: expect.objectContaining({ label: 'Stalled' }) }),
      );
      const { changing } = await get('overview');
      const stalled = changing.items.filter(({ operation }) => operation?.stalled);
      expect(stalled.map(({ name }) => name)).toEqual(['general']);
    },
    { timeout: 25_000, interval: 200 },
  );
  const again = await request('POST', '/api/v1/changes?dryRun=true', {
    body: {
      title: 'Again',
      items: [await item(pool('general'), { '/spec/template/spec/expireAfter': '720h' })],
    },
  });
  expect(again.body.items[0].plan.workloads.notChecked).toContainEqual(
    expect.stringContaining('10 nodes that have drifted already'),
  );
});

test('a rollout that cannot be read is not taken for none', async () => {
  const { get, lists } = await setUp();
  lists.nodeclaims = 'forbidden';
  expect((await get(`resources/${pool('general')}/rollout`)).unavailable).toMatch(
    /list nodeclaims.karpenter.sh/,
  );
  expect((await get('overview')).changing.searching).toBe(true);
});

test('a wave waits while the sandbox replaces the nodes of the one before', async () => {
  const { get, item, request } = clientOf(await gatewayForTest({ sandbox: {} }));
  const [first, second] = [pool('payments', 'shop-staging'), pool('checkout', 'shop-staging')];
  const items = [
    await item(first, { '/spec/template/spec/expireAfter': '1h' }),
    await item(second, { '/spec/weight': 5 }),
  ];
  const waves = { sizes: [1], waitForRollout: true };
  const { id } = (await request('POST', '/api/v1/changes', { body: { title: 'Renew', items, waves } })).body;
  await request('POST', `/api/v1/changes/${id}/approve`, {
    body: {},
    headers: { 'Fleetform-View-As': 'approver' },
  });
  const [{ name: old }] = (await get(`resources/${first}/rollout`)).items;
  hurryTheDate();
  const started = await request('POST', `/api/v1/changes/${id}/apply`, { body: {} });
  expect(started.status, started.text).toBe(200);

  await vi.waitFor(async () => expect((await get(`changes/${id}?plans=false`)).state).toBe('applied'), {
    timeout: 40_000,
    interval: 200,
  });
  // The wave reads NodeClaims, and the list of nodes follows a moment later, by a watch.
  const firstNode = async () => (await get(`resources/${first}/nodes`)).items[0];
  await expect.poll(async () => (await firstNode()).name).not.toBe(old);
  const renewed = await firstNode();
  const [saved] = (await get(`resources/${second}/history`)).items;
  expect(Date.parse(saved.at)).toBeGreaterThanOrEqual(Date.parse(renewed.createdAt));
});
