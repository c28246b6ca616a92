import { describe, expect, it } from 'vitest';
import { DASHBOARDS, KAFKA, open, ORDER_QUEUE, SPARK, STOREFRONT, urlTo } from '../testing/harness.ts';

describe('a virtual node group', () => {
  it('is created in its parent, whatever the draft names, and with no defaults', async () => {
    const { kind, parent } = await open(STOREFRONT);
    const write = await kind.prepareCreate(parent, { name: 'new', oceanId: 'o-a1c5e002' }, {});
    expect(write.request).toEqual({
      method: 'POST',
      url: urlTo('/ocean/azure/np/virtualNodeGroup'),
      body: { virtualNodeGroup: { name: 'new', oceanId: parent } },
    });
    expect((await kind.read(parent, (await write.send()).id)).document).toEqual({ name: 'new' });
  });

  it('reads architectures in the case that Spot wants them sent in', async () => {
    const { sandbox, read } = await open(STOREFRONT);
    const { item } = sandbox.store.state().groups.find((group) => group.item.id === STOREFRONT[2]);
    item.vmSizes.filters.architectures = ['x86_64'];
    expect((await read()).document.vmSizes.filters.architectures).toEqual(['X86_64']);
  });

  it('cannot be reached through another cluster', async () => {
    const { kind } = await open(STOREFRONT);
    await expect(kind.read('o-a1c5e002', STOREFRONT[2])).rejects.toMatchObject({ failure: 'not-found' });
  });

  it.each([STOREFRONT, SPARK, DASHBOARDS, ORDER_QUEUE])(
    'of kind %s is gone after a delete',
    async (...group) => {
      const { remove, read } = await open(group);
      await remove();
      await expect(read()).rejects.toMatchObject({ failure: 'not-found' });
    },
  );

  it("sends a write's own options in the query, and no others", async () => {
    const { kind, parent, save, remove } = await open(SPARK);
    const path = `/ocean/aws/k8s/launchSpec`;
    expect((await kind.prepareCreate(parent, {}, { initialNodes: 2 })).request.url).toBe(
      urlTo(path, '&initialNodes=2'),
    );
    expect((await save({ '/name': 'a' }, { autoApplyTags: true })).url).toBe(
      urlTo(`${path}/${SPARK[2]}`, '&autoApplyTags=true'),
    );
    expect((await remove({ deleteNodes: false, accountId: 'act-2' })).url).toBe(
      urlTo(`${path}/${SPARK[2]}`, '&deleteNodes=false'),
    );
  });

  it('says when tags will reach running nodes', async () => {
    const { prepare } = await open(SPARK);
    expect((await prepare({ '/tags/0/tagValue': 'x' }, { autoApplyTags: true })).effect.impact).toBe(
      'running-nodes',
    );
    expect((await prepare({ '/tags/0/tagValue': 'x' })).effect).toBeUndefined();
  });

  it("is certain of a delete's effect only when the nodes are asked to go", async () => {
    const { kind, read } = await open(ORDER_QUEUE);
    const effect = async (options) => (await kind.prepareDelete(await read(), options)).effect;
    expect(await effect({})).toMatchObject({ impact: 'replaces-nodes', likely: true });
    expect(await effect({ deleteContainerInstances: true })).not.toHaveProperty('likely');
  });

  it('warns of a setting that its cluster already has, which Spot then refuses at that field', async () => {
    const { sandbox, prepare } = await open(KAFKA);
    sandbox.store.state().clusters.find(({ item }) => item.id === KAFKA[1]).item.strategy.spotPercentage = 50;
    const write = await prepare({ '/strategy/spotPercentage': 10 });
    expect(write.issues).toMatchObject([{ path: '/strategy/spotPercentage', severity: 'warning' }]);
    await expect(write.send()).rejects.toMatchObject({ issues: [{ path: '/strategy/spotPercentage' }] });
  });

  it.each([
    [STOREFRONT, 10, 7],
    [SPARK, 6, 6],
    [DASHBOARDS, 4, 3],
    [ORDER_QUEUE, 5, 4],
  ])('lists only its own nodes: %s', async (group, all, onSpot) => {
    const nodes = await (await open(group)).nodes();
    expect(new Set(nodes.map(({ name }) => name)).size).toBe(all);
    expect(nodes.filter(({ lifecycle }) => lifecycle === 'spot')).toHaveLength(onSpot);
    expect(
      nodes.every(
        ({ type, vcpus, zone, lifecycle, createdAt }) => type && vcpus && zone && lifecycle && createdAt,
      ),
    ).toBe(true);
  });

  it('says why its nodes cannot be read', async () => {
    const { kind, read } = await open(SPARK);
    expect((await kind.nodes({ ...(await read()), parent: 'o-gone' })).unavailable).toMatch(/does not exist/);
  });
});

describe('hints', () => {
  it.each([
    [STOREFRONT, '/nodePoolProperties/osDiskSizeGB', 128],
    [STOREFRONT, '/tags', { environment: 'production' }],
    [SPARK, '/subnetIds', ['subnet-0a1b2c01', 'subnet-0a1b2c02', 'subnet-0a1b2c03']],
    [DASHBOARDS, '/rootVolumeSizeInGb', 100],
    [ORDER_QUEUE, '/imageId', 'ami-0ec5a0001c0de0001'],
  ])('come from the cluster: %s %s', async (group, pointer, value) => {
    const { kind, parent } = await open(group);
    expect((await kind.describe(parent)).hints[pointer]).toEqual({
      value,
      source: 'from the cluster',
      sourcePath: expect.stringMatching(`.${pointer}$`),
    });
  });

  it.each([
    [SPARK, '/userData'],
    [DASHBOARDS, '/metadata'],
  ])('hold nothing sensitive: %s %s', async (group, pointer) => {
    const { kind, parent } = await open(group);
    expect(Object.keys((await kind.describe(parent)).hints)).not.toContain(pointer);
  });
});

it.each([
  [STOREFRONT, 'userpool'],
  [DASHBOARDS, 'default-pool'],
])('a node pool gives a draft that can be created: %s', async (group, nodePoolName) => {
  const { kind, parent } = await open(group);
  const before = (await kind.list(parent)).length;
  const draft = await kind.start(parent, 'node-pool', { nodePoolName });
  expect(await kind.list(parent)).toHaveLength(before);
  const { id } = await (await kind.prepareCreate(parent, draft, {})).send();
  expect((await kind.read(parent, id)).document).toEqual(draft);
});
