import { expect, test } from 'vitest';
import { addressPath } from '#core/address.ts';
import { folderForTest, gatewayForTest, startTestGateway, type TestGateway } from '../testing/gateway.ts';
import { unknownFields } from '../work/code/check.ts';
import { sandboxConfig } from './config.ts';

async function resourcesOf({ request }: TestGateway) {
  const items = [];
  for (let cursor = ''; cursor !== null;) {
    const { body } = await request('GET', `/api/v1/resources?limit=200${cursor && `&cursor=${cursor}`}`);
    items.push(...body.items);
    cursor = body.nextCursor ?? null;
  }
  return items;
}

const historyOf = async ({ request }: TestGateway) =>
  (await request('GET', '/api/v1/history')).body.items.map(
    ({ action, resource }) => `${action} ${resource.name}`,
  );

async function setLimit(gateway: TestGateway, connection: string, name: string, cpu: number) {
  const fleet = (await resourcesOf(gateway)).find(
    (each) => each.connection === connection && each.name === name,
  );
  const path = `/api/v1/resources/${addressPath(fleet)}`;
  const base = (await gateway.request('GET', path)).body.document;
  const saved = await gateway.request('PUT', path, { body: { base, draft: { ...base, limits: { cpu } } } });
  expect(saved.status).toBe(200);
  return async (later: TestGateway) => {
    // Reading a resource's history is what looks for changes made while no gateway ran.
    await later.request('GET', `${path}/history`);
    return (await later.request('GET', path)).body.document?.limits.cpu;
  };
}

async function serving<T>(
  options: Parameters<typeof startTestGateway>[0],
  use: (gateway: TestGateway) => Promise<T>,
) {
  const gateway = await startTestGateway(options);
  return use(gateway).finally(() => gateway.close());
}

test('the company keeps every ordinary address and kind, and --faults has the rest', async () => {
  const basic = await resourcesOf(await gatewayForTest());
  const all = await resourcesOf(await gatewayForTest({ sandbox: { faults: true } }));
  const faults = all.filter(({ connection }) => connection.startsWith('faults-'));
  const company = all.filter((each) => !faults.includes(each));
  const addresses = company.map(addressPath);

  const moved = basic.filter((each) => !addresses.includes(addressPath(each)));
  // Spot's faulty groups need an Ocean cluster, and have a copy of the company's.
  expect([...moved.map(({ name }): string => name), 'aks-staging'].toSorted()).toEqual(
    faults.map(({ name }): string => name).toSorted(),
  );
  expect(
    moved.filter(
      ({ name, parentName }) => !name.startsWith('fault-') && !['drills', 'trial-eks'].includes(parentName),
    ),
  ).toEqual([]);
  expect(company.filter(({ name }) => name.startsWith('fault-'))).toEqual([]);
  expect(new Set(company.map(({ kind }) => kind))).toEqual(new Set(basic.map(({ kind }) => kind)));
  expect(new Set(company.map(({ cluster }) => cluster)).size).toBe(9);
  expect(company.filter(({ labels }) => !labels.env || !labels.team)).toEqual([]);
});

test('the large estate has forty clusters, with valid definitions at each vendor', async () => {
  const gateway = await gatewayForTest({ sandbox: { large: true } });
  const all = await resourcesOf(gateway);
  expect(new Set(all.map(({ cluster }) => cluster)).size).toBe(40);
  expect(all.length).toBeGreaterThan(700);
  expect(
    all.filter(({ name, kind }) => name === 'checkout' && !kind.startsWith('ec2nodeclasses')),
  ).toHaveLength(40);

  const samples = all.filter(({ cluster }) => /^(ads|delivery|media|search)-prod$/.test(cluster));
  for (const sample of samples.filter(({ name }) =>
    ['checkout', 'general', 'standard', 'pinned-image'].includes(name),
  )) {
    const path = `/api/v1/resources/${addressPath(sample)}`;
    const base = (await gateway.request('GET', path)).body.document;
    const { body } = await gateway.request('PUT', `${path}?dryRun=true`, { body: { base, draft: base } });
    expect(body.issues, path).toEqual([]);
    const schema = await gateway.services.connections.schema(sample);
    expect(unknownFields(schema, base), path).toEqual([]);
  }
});

test('no two estates share a connection id', () => {
  const ids = [{ faults: true }, { large: true }].flatMap((flags) =>
    sandboxConfig(flags).connections.map(({ id }) => id),
  );
  expect(new Set(ids).size).toBe(ids.length);
});

test('one data folder is served with and without --faults, and loses or invents nothing', async () => {
  const dataDirectory = folderForTest();
  // What a release left: its one estate, with a drill and an ordinary fleet edited.
  const earlier = await serving({ dataDirectory }, async (gateway) => [
    await setLimit(gateway, 'cloudfleet', 'refuses-limit', 17),
    await setLimit(gateway, 'cloudfleet', 'apps', 25),
  ]);
  const drill = await serving({ dataDirectory, sandbox: { faults: true } }, (gateway) =>
    setLimit(gateway, 'faults-cloudfleet', 'refuses-limit', 18),
  );
  await serving({ dataDirectory, sandbox: {} }, async (gateway) => {
    expect(await Promise.all(earlier.map((read) => read(gateway)))).toEqual([17, 25]);
    expect(await drill(gateway)).toBeUndefined();
  });
  await serving({ dataDirectory, sandbox: { faults: true } }, async (gateway) => {
    expect(await drill(gateway)).toBe(18);
    expect(await historyOf(gateway)).toEqual(['update refuses-limit', 'update apps', 'update refuses-limit']);
  });
  await serving({ dataDirectory, sandbox: {} }, ({ request }) => request('POST', '/api/v1/sandbox/reset'));
  await serving({ dataDirectory, sandbox: { faults: true } }, async (gateway) => {
    expect(await drill(gateway)).toBe(18);
    expect(await historyOf(gateway)).toEqual(['update refuses-limit']);
  });
});

test("the large estate neither shows nor resets the company's edits and proposal", async () => {
  const dataDirectory = folderForTest();
  const changesOf = async ({ request }: TestGateway) =>
    (await request('GET', '/api/v1/changes')).body.items.map(({ id, title, state }) => ({
      id,
      title,
      state,
    }));
  const [limit, proposals] = await serving({ dataDirectory, sandbox: {} }, async (gateway) => [
    await setLimit(gateway, 'cloudfleet', 'apps', 25),
    await changesOf(gateway),
  ]);
  await serving({ dataDirectory, sandbox: { large: true } }, async (gateway) => {
    expect(await changesOf(gateway)).toMatchObject([{ title: 'Allow spot capacity in catalog-staging' }]);
    expect(await historyOf(gateway)).toEqual([]);
    await gateway.request('POST', '/api/v1/sandbox/reset');
  });
  await serving({ dataDirectory, sandbox: {} }, async (gateway) => {
    expect(await limit(gateway)).toBe(25);
    expect(await changesOf(gateway)).toEqual(proposals);
    expect(await historyOf(gateway)).toEqual(['update apps']);
  });
});
