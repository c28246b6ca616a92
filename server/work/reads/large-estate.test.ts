import { expect, onTestFinished, test, vi } from 'vitest';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';
import * as findText from './contains/find-text.ts';

const sized = (parent: string, id: string, size: number) =>
  pool(parent, id, { document: { name: id, size } });

async function estate() {
  const toy = toyProvider([
    sized('east', 'a', 1),
    sized('east', 'b', 77),
    sized('west', 'c', 1),
    sized('north', 'd', 1),
  ]);
  toy.kind.nodes = async ({ id }) => ({ items: [{ name: id, vcpus: 4, labels: {} }] });
  const gateway = await gatewayForTest({ providers: [toy.provider] });
  const get = async (path: string, scopes = ['*']) =>
    (
      await gateway.request('GET', `/api/v1/${path}`, {
        token: await gateway.token({ role: 'viewer', scopes }),
      })
    ).body;
  return { get, ...gateway.services };
}

const east = { connection: 'toy', kind: 'pool', parent: 'east' };

test('totals go through the estate only after a change, which they show at once', async () => {
  const { get, estate: index, usages } = await estate();
  const overview = () => (index.shared.forget('usage'), get('overview'));
  // The second sees the readings that the first waited for.
  await overview().then(overview);
  const [passes, selections] = [vi.spyOn(usages, 'of'), vi.spyOn(index.listing, 'select')];
  expect(await overview()).toMatchObject({
    resources: 4,
    clusters: 3,
    usage: { nodes: 4 },
    failing: { total: 0 },
  });
  await Promise.all(['clusters', 'connections', 'costs'].map((path) => get(path)));
  expect([passes.mock.calls.length, selections.mock.calls.length]).toEqual([0, 0]);

  await index.put(east, { ...sized('east', 'a', 1), status: { state: 'failing', label: 'Failing' } });
  index.remove({ ...east, id: 'b' });
  expect(await overview()).toMatchObject({ resources: 3, usage: { nodes: 3 }, failing: { total: 1 } });
  expect((await get('connections')).items[0].kinds[0].counts).toEqual({ ready: 2, failing: 1 });
});

test('what is remembered for one scope is not given to another', async () => {
  const { get } = await estate();
  const totals = async (...scopes: string[]) => {
    const { resources, clusters, usage } = await get('overview', scopes);
    return [
      resources,
      clusters,
      usage.nodes,
      (await get('connections', scopes)).items[0].kinds[0].counts.ready,
    ];
  };
  expect(await totals('*')).toEqual([4, 3, 4, 4]);
  expect(await totals('toy/pool/east')).toEqual([2, 1, 2, 2]);
  expect(await totals('toy/pool/east/a', '*/*/west')).toEqual([2, 2, 2, 2]);
});

test('a search reads only the definitions of clusters that hold the text, and finds a save at once', async () => {
  const { get, estate: index } = await estate();
  const { textFinder } = findText;
  const read: unknown[] = [];
  const spy = vi.spyOn(findText, 'textFinder').mockImplementation((text) => {
    const finder = textFinder(text);
    return {
      ...finder,
      isIn: (document, secrets) => (read.push(document.name), finder.isIn(document, secrets)),
    };
  });
  onTestFinished(() => spy.mockRestore());
  const found = async () => (await get('resources?contains=77')).items.map(({ id }) => id);
  expect([await found(), read]).toEqual([['b'], ['a', 'b']]);
  await index.put({ ...east, parent: 'west' }, sized('west', 'c', 177));
  expect(await found()).toEqual(['b', 'c']);
});
