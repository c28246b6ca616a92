import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { addressPath } from '#core/address.ts';
import { startTestGateway } from '#server/testing/gateway.ts';

let gateway;
let resources;
beforeAll(async () => {
  gateway = await startTestGateway();
  resources = (await gateway.request('GET', '/api/v1/resources?limit=1000')).body.items;
});
afterAll(() => gateway.close());

const named = (kind, name) =>
  resources.find((each) => each.kind === kind && each.name === (name ?? each.name));
const machinesOf = ({ connection, kind, parent }) =>
  `/api/v1/machines/${addressPath({ connection, kind, parent })}`;
const costOf = (resource) => `/api/v1/resources/${addressPath(resource)}/cost`;
const match = (resource, body, { query = '', token } = {}) =>
  gateway.request('POST', machinesOf(resource) + query, {
    body: { draft: resource.document, ...body },
    token,
  });

describe('matching machines', () => {
  it.each([
    'fleet',
    'aks-vng',
    'aws-vng',
    'gke-vng',
    'ecs-vng',
    'beanstalk-group',
    'node-template',
    'nodepools.karpenter.sh',
  ])('answers for every %s of the sandbox', async (kind) => {
    const ofKind = resources.filter((each) => each.kind === kind);
    expect(ofKind).not.toEqual([]);
    for (const resource of ofKind) {
      const { body } = await match(resource);
      expect(body, resource.name).toMatchObject({ reasons: [], items: expect.any(Array) });
      expect(body.items[0], resource.name).toMatchObject({
        type: expect.any(String),
        cloud: expect.any(String),
      });
    }
  });

  it('pages through every type once, cheapest first', async () => {
    const draft = { gcp: { enabled: true }, constraints: { 'karpenter.sh/capacity-type': ['on-demand'] } };
    const items = [];
    let page;
    do {
      const query = page ? `?cursor=${page.nextCursor}` : '';
      page = (await match(named('fleet'), { draft }, { query })).body;
      items.push(...page.items);
    } while (page.nextCursor);
    expect(page.total).toBeGreaterThan(200);
    expect(new Set(items.map(({ type }) => type)).size).toBe(page.total);
    const prices = items.map(({ onDemand }) => onDemand.hourly ?? Number.MAX_VALUE);
    expect(prices).toEqual(prices.toSorted((a, b) => a - b));
  });

  it("prefers the provider's own answer, and says so", async () => {
    expect((await match(named('node-template'))).body.answeredBy).toBe('CAST AI');
    const group = named('aws-vng');
    const filtered = await match(group, {
      draft: { instanceTypesFilters: { includeFamilies: ['m5'], minEnis: 1 } },
    });
    expect(filtered.body).toMatchObject({ answeredBy: 'Spot', notApplied: [] });
    expect(new Set(filtered.body.items.map(({ family }) => family))).toEqual(new Set(['m5']));
  });

  it("uses the caller's region only where nothing else gives one, even a region that the catalogue lacks", async () => {
    const pool = named('nodepools.karpenter.sh', 'general');
    expect((await match(pool, { region: 'us-west-2' })).body.location).toMatchObject({
      region: 'eu-central-1',
    });
    const { body } = await match(pool, { draft: {}, region: 'eu-south-9' });
    expect(body.unconfirmed).toBe(body.total);
    expect(body.items[0]).toMatchObject({ regions: [], unconfirmedRegions: ['eu-south-9'] });
  });

  it("narrows a fleet to the caller's region, unless it names its own", async () => {
    const families = async (constraints) => {
      const draft = { hetzner: { enabled: true }, aws: { enabled: true }, constraints };
      const { body } = await match(named('fleet'), { draft, region: 'ash' });
      return new Set(body.items.map(({ family }) => family));
    };
    expect(await families({})).toEqual(new Set(['cpx', 'ccx']));
    expect(await families({ 'topology.kubernetes.io/region': ['fsn1'] })).toEqual(
      new Set(['cx', 'cpx', 'ccx']),
    );
  });

  it('compares a document with its draft', async () => {
    const fleet = (family) => ({
      hetzner: { enabled: true },
      constraints: { 'cfke.io/instance-family': [family] },
    });
    const body = { before: fleet('cx'), after: fleet('cax') };
    const change = (await gateway.request('POST', `${machinesOf(named('fleet'))}/comparison`, { body })).body;
    expect(change).toMatchObject({ gained: [], lost: ['cx23', 'cx33', 'cx43', 'cx53'], after: { total: 0 } });
    expect(change.after.reasons).toHaveLength(1);
  });

  it('says which kinds choose no machines', async () => {
    const configuration = named('node-configuration');
    const chooses = async ({ connection, kind }) =>
      (await gateway.request('GET', `/api/v1/kinds/${connection}/${kind}`)).body.choosesMachines;
    expect([await chooses(configuration), await chooses(named('fleet'))]).toEqual([false, true]);
    expect(await match(configuration)).toMatchObject({ status: 404, body: { code: 'no-machines' } });
  });

  it.each([
    [{ draft: [] }, ''],
    [{ region: 'Frankfurt am Main' }, ''],
    [{}, '?limit=0'],
    [{}, '?cursor=nonsense'],
  ])('refuses %j %s', async (body, query) => {
    expect((await match(named('fleet'), body, { query })).status).toBe(400);
  });

  it('repeats no secret of the draft', async () => {
    const draft = { hetzner: { enabled: true, apiKey: 'a-key-that-was-just-typed' } };
    const { text } = await match(named('fleet'), { draft });
    expect(text + gateway.logLines.join()).not.toContain(draft.hetzner.apiKey);
  });
});

describe('costs', () => {
  it("keeps a fleet's euros and dollars apart", async () => {
    const { body } = await gateway.request('GET', costOf(named('fleet', 'general')));
    expect(body.monthly.map(({ currency }) => currency)).toEqual(['EUR', 'USD']);
    expect(body.lines.reduce((total, { nodes }) => total + nodes, 0)).toBe(body.nodes);
  });

  it('counts a node once, though both its template and its configuration list it', async () => {
    const templates = resources.filter(({ kind }) => kind === 'node-template');
    const costs = await Promise.all(
      templates.map(async (each) => (await gateway.request('GET', costOf(each))).body),
    );
    const token = await gateway.token({ scopes: ['castai'] });
    const { items } = (await gateway.request('GET', '/api/v1/costs', { token })).body;
    expect(items).toMatchObject([
      { provider: 'castai', pending: 0, nodes: costs.reduce((total, { nodes }) => total + nodes, 0) },
    ]);
  });
});

it("keeps to a viewer's scopes", async () => {
  const [mine, other] = [named('fleet', 'databases'), named('fleet', 'general')];
  const token = await gateway.token({ role: 'viewer', scopes: [addressPath(mine)] });
  const get = (path) => gateway.request('GET', path, { token });
  expect((await match(mine, {}, { token })).status).toBe(200);
  expect((await match(named('aks-vng'), {}, { token })).status).toBe(403);
  expect((await get(costOf(other))).status).toBe(403);
  const { nodes, monthly } = (await get(costOf(mine))).body;
  expect((await get('/api/v1/costs')).body.items).toMatchObject([{ provider: 'cloudfleet', nodes, monthly }]);
});
