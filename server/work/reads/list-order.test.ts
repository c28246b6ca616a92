import { expect, test } from 'vitest';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';

const failing = { state: 'failing', label: 'Failing' } as const;
/** Each pool's nodes, of 4 vCPUs each, and its limit. Those of `d` cannot be read. */
const RUNNING = { a: [2, 8], b: [10, 400], c: [0], e: [9] };

async function estate() {
  const toy = toyProvider([
    pool('west', 'a'),
    pool('east', 'b', { status: failing }),
    pool('north', 'c'),
    pool('west', 'd'),
    pool('east', 'e'),
  ]);
  toy.kind.nodes = async ({ id }) => {
    if (!RUNNING[id]) return { items: [], unavailable: 'Forbidden.' };
    const [length, vcpuLimit] = RUNNING[id];
    return {
      items: Array.from({ length }, (_, at) => ({ name: `${id}${at}`, vcpus: 4, labels: {} })),
      vcpuLimit,
    };
  };
  const clusters = [
    { name: 'east', labels: { env: 'prod' }, members: ['toy/*/east'] },
    { name: 'west', labels: { env: 'prod' }, members: ['toy/*/west'] },
    { name: 'north', members: ['toy/*/north'] },
  ];
  const gateway = await gatewayForTest({ providers: [toy.provider], config: { clusters } });
  const list = async (query: string, token?: string) =>
    (await gateway.request('GET', `/api/v1/resources?${query}`, { token })).body;
  /** The ids, read two at a time. */
  async function walk(query: string) {
    let [ids, cursor] = ['', ''];
    while (cursor !== null) {
      const page = await list(`${query}&limit=2&cursor=${cursor}`);
      ids += page.items.map(({ id }) => id).join('');
      cursor = page.nextCursor;
    }
    return ids;
  }
  return { gateway, list, walk };
}

test('every order holds across pages, with what is unknown last in both directions', async () => {
  const { list, walk } = await estate();
  await expect.poll(async () => (await list('sort=nodes')).unranked).toBe(0);
  const expected = {
    'sort=nodes': 'caebd',
    'sort=-nodes': 'beacd',
    'sort=-cpu': 'abecd',
    'sort=-cluster': 'adcbe',
    'group=cluster': 'becad',
    'group=cluster&sort=-name': 'ebcda',
    'group=label:env&sort=nodes': 'aebdc',
  };
  for (const [query, ids] of Object.entries(expected))
    expect([query, await walk(query)]).toEqual([query, ids]);
});

test('groups count all pages, within the scope', async () => {
  const { gateway, list } = await estate();
  expect((await list('group=label:env&limit=1')).groups).toEqual([
    { name: 'prod', total: 4, failing: 1 },
    { name: null, total: 1, failing: 0 },
  ]);
  const token = await gateway.token({ scopes: ['toy/*/west'] });
  expect((await list('group=cluster', token)).groups).toEqual([{ name: 'west', total: 2, failing: 0 }]);
  expect((await list('group=colour')).detail).toContain('"label:KEY"');
  const { nextCursor } = await list('limit=1');
  expect((await list(`group=cluster&cursor=${nextCursor}`)).status).toBe(400);
});
