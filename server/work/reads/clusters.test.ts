import { describe, expect, it } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';

const failing = { status: { state: 'failing', label: 'Broken', message: 'No quota.' } };

async function estate(prepare = (_toys) => {}) {
  const one = toyProvider([pool('east', 'web'), pool('east', 'db', failing), pool('west', 'web')], 'one');
  const two = toyProvider([pool('e', 'batch')], 'two');
  prepare({ one, two });
  const gateway = await gatewayForTest({
    providers: [one.provider, two.provider],
    config: {
      connections: [
        { id: 'one', provider: 'one', labels: { env: 'dev', team: 'shop' } },
        { id: 'two', provider: 'two', labels: { team: 'data', vendor: 'two' } },
      ],
      clusters: [
        {
          name: 'shop/eu',
          labels: { env: 'prod' },
          members: ['one/*/east', 'two/*/e', 'one/pool/west/lent'],
        },
      ],
    },
  });
  const get = async (path, scopes) =>
    gateway.request('GET', `/api/v1/${path}`, { token: scopes && (await gateway.token({ scopes })) });
  return { gateway, get };
}

const addresses = ({ body }) => body.items.map(({ parent, id }) => `${parent}/${id}`).toSorted();

describe('clusters', () => {
  it('are listed with their counts, and the labels on which their connections agree', async () => {
    const { get } = await estate();
    const { items } = (await get('clusters')).body;
    expect(items).toMatchObject([
      { name: 'shop/eu', resources: 3, nodes: 3, complete: true, states: { ready: 2, failing: 1 } },
      { name: 'west cluster', resources: 1, nodes: 1 },
    ]);
    expect(items.map(({ labels }) => labels)).toEqual([
      { env: 'prod', vendor: 'two' },
      { env: 'dev', team: 'shop' },
    ]);
    expect((await get('clusters/shop%2Feu')).body.notReady.items).toMatchObject([
      { id: 'db', status: { message: 'No quota.' } },
    ]);
  });

  it('and costs are as old as the stalest connection behind them', async () => {
    let two;
    const { gateway, get } = await estate((toys) => ({ two } = toys));
    const { refreshedAt: first } = (await get('resources?connection=two')).body;
    two.beforeAnswer = () => Promise.reject(new ProviderError('unreachable', 'Down.'));
    await gateway.request('POST', '/api/v1/refresh?wait=true');
    const { refreshedAt: later } = (await get('resources?connection=one')).body;
    expect(Date.parse(later)).toBeGreaterThan(Date.parse(first));

    const dateOf = async (path, scopes) => (await get(path, scopes)).body.refreshedAt;
    for (const path of ['clusters', 'clusters/shop%2Feu', 'costs/breakdown']) {
      expect(await dateOf(path), path).toBe(first);
      expect(await dateOf(path, ['one']), path).toBe(later);
    }
    expect(await dateOf('clusters/west%20cluster')).toBe(later);
  });

  it('say when a count leaves something out, and only where it does', async () => {
    const { get } = await estate(({ two }) => {
      two.beforeAnswer = () => Promise.reject(new ProviderError('unreachable', 'Down.'));
    });
    expect((await get('clusters')).body.items).toMatchObject([
      { name: 'shop/eu', nodes: 2, complete: false, errors: [{ connection: 'two' }] },
      { name: 'west cluster', complete: true, errors: [] },
    ]);
  });

  it('tell a scoped caller nothing of the rest', async () => {
    const { get } = await estate();
    const scopes = ['one/pool/east/web'];
    for (const path of ['clusters', 'clusters/shop%2Feu'])
      expect((await get(path, scopes)).text).not.toMatch(/two|west|db|batch|data/);
    expect((await get('clusters', scopes)).body.items).toMatchObject([
      { name: 'shop/eu', resources: 1, nodes: 1 },
    ]);
    const [hidden, absent] = [
      await get('clusters/west%20cluster', scopes),
      await get('clusters/west%20closter', scopes),
    ];
    expect([hidden.status, hidden.body.detail]).toEqual([
      404,
      absent.body.detail.replace('closter', 'cluster'),
    ]);
    expect((await get('clusters', ['*/another-kind'])).body.items).toEqual([]);
  });

  it('filter the list, as labels do', async () => {
    const { get } = await estate();
    expect(addresses(await get('resources?cluster=shop%2Feu'))).toEqual(['e/batch', 'east/db', 'east/web']);
    expect(addresses(await get('resources?label=env=prod&label=team%3Dshop'))).toEqual([
      'east/db',
      'east/web',
    ]);
    expect(addresses(await get('resources?label=env=prod&label=env=dev'))).toEqual([]);
    expect(addresses(await get('resources?cluster=nowhere'))).toEqual([]);
    expect((await get('resources?label=env')).body.detail).toMatch(/must be KEY=VALUE/);
    expect((await get('resources?cluster=a&cluster=b')).status).toBe(400);
  });

  it('are named in the plan of a create, and filter history', async () => {
    const { gateway, get } = await estate();
    const create = (parent, name, query = '') =>
      gateway.request('POST', `/api/v1/resources/one/pool/${parent}${query}`, { body: { draft: { name } } });
    expect((await create('west', 'lent', '?dryRun=true')).body.target).toMatchObject({
      cluster: 'shop/eu',
      labels: { env: 'prod', team: 'shop' },
    });
    for (const [parent, name] of [
      ['east', 'new'],
      ['west', 'lent'],
      ['west', 'own'],
    ])
      await create(parent, name);
    const historyOf = async (cluster, scopes) =>
      (await get(`history?cluster=${cluster}`, scopes)).body.items.map(
        (entry) => `${entry.resource.id} in ${entry.cluster}`,
      );
    expect(await historyOf('shop/eu')).toEqual(['lent in shop/eu', 'new in shop/eu']);
    expect(await historyOf('west cluster')).toEqual(['own in west cluster']);
    expect(await historyOf('shop/eu', ['one/*/east'])).toEqual(['new in shop/eu']);
    expect(await historyOf('nowhere')).toEqual([]);
  });
});

describe('relations', () => {
  it.each([
    ['nodepools.karpenter.sh', 'ec2nodeclasses.karpenter.k8s.aws'],
    ['node-template', 'node-configuration'],
    ['nodetemplates.castai.upbound.io', 'nodeconfigurations.castai.upbound.io'],
  ])('link %s and %s both ways, within the scope', async (kind, usedKind) => {
    const gateway = await gatewayForTest();
    const relationsOf = async ({ connection, kind, parent, id }, token) =>
      (
        await gateway.request(
          'GET',
          `/api/v1/resources/${[connection, kind, parent, id].map(encodeURIComponent).join('/')}/relations`,
          { token },
        )
      ).body;
    const { items } = (await gateway.request('GET', `/api/v1/resources?kind=${kind}`)).body;
    const all = await Promise.all(items.map(async (item) => ({ item, ...(await relationsOf(item)) })));
    const { item, uses } = all.find((each) => each.uses?.length > 0);
    expect(uses).toMatchObject([{ kind: usedKind, parent: item.parent }]);
    expect((await relationsOf(uses[0])).usedBy).toContainEqual(
      expect.objectContaining({ kind, id: item.id }),
    );

    const none = { uses: [], usedBy: [], missing: [], complete: true };
    expect(await relationsOf(item, await gateway.token({ scopes: [`*/${kind}`] }))).toEqual(none);
    expect(await relationsOf(uses[0], await gateway.token({ scopes: [`*/${usedKind}`] }))).toEqual(none);
  });

  it('say what is named and absent, to whoever may list that kind', async () => {
    const { get } = await estate(({ one }) => void (one.items[0].uses = [{ kind: 'pool', id: 'gone' }]));
    const path = 'resources/one/pool/east/web/relations';
    expect((await get(path)).body.missing).toEqual([{ kindTitle: 'Pool', id: 'gone' }]);
    expect((await get(path, ['one/pool/east/web'])).body.missing).toEqual([]);
    expect((await get('resources/one/pool/east/gone/relations')).status).toBe(404);
  });
});
