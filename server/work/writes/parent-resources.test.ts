import { afterAll, beforeAll, expect, test } from 'vitest';
import { withEdits } from '#providers/kit/testing/review.ts';
import { spot } from '#providers/spot/index.ts';
import { startTestGateway, type TestGateway } from '#server/testing/gateway.ts';
import { effectFacts } from '../plan-facts.ts';

const EKS = 'spot/aws-cluster/-/o-e45a0001';
const AKS = 'spot/aks-cluster/-/o-a1c5e001';
const AZURE_GROUP = 'spot/azure-group/-/sig-a2e00101';
const LAUNCH = '/compute/launchSpecification';

const warning = (name, match) => ({ name, match, rule: 'false', otherwise: 'warn', message: name });

let gateway: TestGateway;
beforeAll(async () => {
  gateway = await startTestGateway({
    providers: [spot],
    config: {
      clusters: [{ name: 'data', labels: { env: 'prod' }, members: ['spot/*/o-e45a0001'] }],
      policies: [
        warning('by-label', { labels: { env: 'prod' } }),
        warning('by-scope', { scopes: ['spot/*/o-e45a0001'] }),
      ],
    },
  });
});
afterAll(() => gateway.close());

async function call(method, path, body?, caller = {}) {
  const answer = await gateway.request(method, `/api/v1/${path}`, {
    body,
    token: await gateway.token(caller),
  });
  expect(answer.status, answer.text).toBeLessThan(300);
  return answer.body;
}

async function write(address, edits, query = '') {
  const { document } = await call('GET', `resources/${address}`);
  return call('PUT', `resources/${address}${query}`, { base: document, draft: withEdits(document, edits) });
}

const plan = (address, edits) => write(address, edits, '?dryRun=true');

test("an Ocean cluster is in its groups' cluster, under its policies and in its history", async () => {
  expect(await call('GET', `resources/${EKS}`)).toMatchObject({ cluster: 'data', labels: { env: 'prod' } });
  expect(await call('GET', `resources/${AKS}`)).toMatchObject({ cluster: 'aks-production' });
  expect(await call('GET', 'clusters/data')).toMatchObject({ resources: 3, nodes: 9, pools: { total: 2 } });

  const edits = { [`${LAUNCH}/imageId`]: 'ami-0f1' };
  const { policies, consequences } = await plan(EKS, edits);
  expect(policies.map(({ name }) => name)).toEqual(['by-label', 'by-scope']);
  expect(consequences).toMatchObject({
    sentence: 'Applies to new nodes only',
    notes: ['AMI is inherited by spark-workers (6 nodes). kafka sets its own.'],
  });
  expect((await plan(AKS, { '/name': 'other' })).policies).toEqual([]);

  expect((await write(EKS, edits)).write).toMatchObject({ notApplied: [], suggestedActions: ['roll'] });
  expect((await call('GET', 'history?cluster=data')).items).toMatchObject([
    { resource: { id: 'o-e45a0001' } },
  ]);
  expect((await call('GET', 'history?cluster=spot')).items).toEqual([]);
});

test('a change that reaches running nodes counts only those of the groups that inherit it', async () => {
  const { consequences } = await plan(AKS, { '/virtualNodeGroupTemplate/tags/owner': 'web' });
  expect(consequences.sentence).toBe('Changes 5 of 15 nodes');
  expect(consequences.notes).toContain(
    'Azure tags is inherited by search (3 nodes) and image-tagging (2 nodes), 5 nodes in all. storefront sets its own.',
  );
});

test('a change that no running node inherits has one verdict', async () => {
  const { impact, changes, consequences } = await plan(AKS, {
    '/virtualNodeGroupTemplate/nodeCountLimits/maxCount': 1,
  });
  expect([impact, ...changes.map((change) => change.impact)]).toEqual(['new-nodes', 'new-nodes']);
  expect(consequences).toMatchObject({
    sentence: 'Applies to new nodes only',
    notes: [expect.stringContaining('inherited by no group')],
  });
});

test('a raised target starts nodes, and its cost is not said to stay', async () => {
  const [place, id] = ['spot/gcp-group/-', 'sig-9c900101'];
  const edits = { '/capacity/target': 5 };
  const planned = await plan(`${place}/${id}`, edits);
  expect(planned.consequences).toMatchObject({ sentence: 'Starts 3 nodes', resizes: true });

  const { document: before } = await call('GET', `resources/${place}/${id}`);
  const compare = (changed) =>
    call('POST', `machines/${place}/comparison`, { before, after: withEdits(before, changed), id });
  expect((await compare({ '/name': 'other' })).cost.resizes).toBeUndefined();
  const machines = await compare(edits);
  expect(machines.cost.resizes).toBe(true);
  expect(Object.fromEntries(effectFacts(planned, machines)).Cost).toMatch(
    /2 running nodes is now .+ not in the figures\.$/,
  );
});

test('a proposer who may read only the cluster is not told the names of its groups', async () => {
  const { document } = await call('GET', `resources/${EKS}`);
  const body = { base: document, draft: withEdits(document, { [`${LAUNCH}/imageId`]: 'ami-0f3' }) };
  const seenWith = async (...scopes) => {
    const caller = { role: 'proposer', scopes };
    return JSON.stringify([
      await call('PUT', `resources/${EKS}?dryRun=true`, body, caller),
      await call('DELETE', `resources/${EKS}?dryRun=true`, undefined, caller),
    ]);
  };
  expect(await seenWith(EKS, 'spot/*/o-e45a0001')).toMatch(/inherited by spark-workers.*go with it: spark/);
  const narrow = await seenWith(EKS);
  expect(narrow).toContain('outside your scopes');
  expect(narrow).not.toMatch(/spark-workers|kafka/);

  const change = { title: 'Image', items: [{ resource: EKS, ...body }] };
  const proposed = await call('POST', 'changes', change, { role: 'proposer', scopes: [EKS] });
  const read = await call('GET', `changes/${proposed.id}`, undefined, { role: 'viewer', scopes: [EKS] });
  expect(JSON.stringify([proposed, read])).not.toMatch(/spark-workers|kafka/);
  expect(JSON.stringify(await call('GET', `changes/${proposed.id}`))).toContain('inherited by spark-workers');
});

test('hints, relations and search lead to the cluster, for those who may read it', async () => {
  const source = { connection: 'spot', kind: 'aws-cluster', parent: '-', id: 'o-e45a0001' };
  const seenBy = async (caller) => [
    (await call('GET', 'kinds/spot/aws-vng?parent=o-e45a0001', undefined, caller)).hints['/subnetIds']
      .resource,
    (await call('GET', 'resources/spot/aws-vng/o-e45a0001/ols-e45a0101/relations', undefined, caller))
      .uses[0],
    (await call('GET', 'resources?kind=aws-vng&contains=subnet-0a1b2c01', undefined, caller)).items[0]
      .matches[0].inherited.resource,
  ];
  expect(await seenBy({})).toMatchObject([source, source, source]);
  expect(await seenBy({ scopes: ['spot/*/o-e45a0001'] })).toEqual([undefined, undefined, undefined]);
  const { usedBy } = await call('GET', `resources/${EKS}/relations`);
  expect(usedBy.map(({ name }) => name)).toEqual(['kafka', 'spark-workers']);
});

test('one bulk edit replaces an image in a cluster, and another forbids spot on every cloud', async () => {
  const dryRun = async (resources, edit) =>
    (await call('POST', 'changes?dryRun=true', { title: 'Bulk', resources, edits: [edit] })).items.map(
      ({ plan: { changes } }) => changes.map(({ path }) => path),
    );
  const replace = { op: 'replace', from: 'ami-0ec5a0001c0de0001', to: 'ami-0f2' };
  expect(await dryRun(['spot/ecs-cluster/-/o-ec5a0001'], replace)).toEqual([[`${LAUNCH}/imageId`]]);
  const groups = ['spot/aws-group/-/sig-c1c1c101', 'spot/gcp-group/-/sig-9c900101', AZURE_GROUP];
  expect(await dryRun(groups, { op: 'forbid', what: 'capacity', value: 'spot' })).toEqual(
    ['risk', 'preemptiblePercentage', 'spotPercentage'].map((key) => [`/strategy/${key}`]),
  );
});

test("an Azure group's password and protected settings are stored and kept, and never shown", async () => {
  const extension = { name: 'a', publisher: 'p', type: 't', protectedSettings: { key: 'hunter2-extension' } };
  const answers = [
    await write(AZURE_GROUP, {
      [`${LAUNCH}/extensions`]: [extension],
      [`${LAUNCH}/login/password`]: 'hunter2-login',
    }),
    await plan(AZURE_GROUP, { [`${LAUNCH}/extensions/0/type`]: 'u' }),
    await write(AZURE_GROUP, { [`${LAUNCH}/extensions/0/type`]: 'u' }),
    await call('GET', 'history'),
    await call('POST', `code/${AZURE_GROUP}/export`, {}),
  ];
  expect(JSON.stringify(answers)).not.toContain('hunter2');
  const { document } = await (
    await gateway.services.connections.kind({ connection: 'spot', kind: 'azure-group' })
  ).read('-', 'sig-a2e00101');
  expect(document.compute.launchSpecification).toMatchObject({
    extensions: [{ ...extension, type: 'u' }],
    login: { password: 'hunter2-login' },
  });
});

test('a group that goes with its cluster is not said to be deleted by an outsider', async () => {
  const group = 'spot/gke-vng/o-9ce00001/ols-9ce00101';
  await write(group, { '/name': 'boards' });
  await call('DELETE', 'resources/spot/gke-cluster/-/o-9ce00001');
  const [index] = await gateway.services.estate.look(['spot']);
  const deletes = async () => {
    await index.scheduler.run();
    return (await call('GET', 'history')).items.filter(({ action }) => action === 'delete');
  };
  await expect.poll(deletes, { timeout: 4000 }).toHaveLength(2);
  const [ofGroup, ofCluster] = await deletes();
  expect(ofCluster.actor).not.toBeNull();
  expect(ofGroup).toMatchObject({ resource: { id: 'ols-9ce00101' }, actor: ofCluster.actor });
});
