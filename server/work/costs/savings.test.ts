import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import { difference } from '#core/machines/money.ts';
import { providers } from '#providers/registry.ts';
import { spot } from '#providers/spot/index.ts';
import { startTestGateway } from '#server/testing/gateway.ts';
import { withEdits } from './forecast.ts';

let gateway, savings, resources;
const get = async (path, options) => (await gateway.request('GET', `/api/v1/${path}`, options)).body;
const post = async (path, body, token) =>
  (await gateway.request('POST', `/api/v1/${path}`, { body, token })).body;
const machinesAt = ({ connection, kind, parent }) => `machines/${addressPath({ connection, kind, parent })}`;
const resourceOf = (saving) => resources.find((each) => addressPath(each) === saving.resource);

const whenFound = (query, options) =>
  vi.waitFor(async () => {
    const answer = await get(`savings?${query}`, options);
    expect(answer.pending).toBe(0);
    return answer;
  }, 60_000);

/** As they come, the sandbox's resources of these kinds are on spot already, and leave nothing to save. */
const THRIFTY = ['beanstalk-group', 'aws-group', 'gcp-group', 'azure-group', 'ecs-vng', 'gke-vng'];

function seedOnDemand() {
  const state = spot.sandbox.seed();
  const machines = state.groups
    .filter(({ kind }) => THRIFTY.includes(kind))
    .flatMap((group) => group.machines);
  for (const machine of machines) machine.spot = false;
  return state;
}

async function forbidSpot(kinds) {
  const chosen = (await get('resources?limit=1000')).items.filter(
    ({ kind, name }) => kinds.includes(kind) && !name.startsWith('fault-'),
  );
  const edits = [{ op: 'forbid', what: 'capacity', value: 'spot' }];
  const { id } = await post('changes', { title: 'No spot', resources: chosen.map(addressPath), edits });
  await post(`changes/${id}/apply`, {});
  await vi.waitFor(async () => expect((await get(`changes/${id}`)).state).toBe('applied'), 60_000);
}

beforeAll(async () => {
  const onDemand = { ...spot, sandbox: { ...spot.sandbox, seed: seedOnDemand } };
  gateway = await startTestGateway({ providers: providers.map((each) => (each === spot ? onDemand : each)) });
  await forbidSpot(THRIFTY);
  savings = await whenFound('limit=1000');
  resources = (await get('resources?limit=1000')).items;
}, 120_000);
afterAll(() => gateway.close());

it('agrees with the machine panel, the review and the running cost, on every kind that chooses machines', async () => {
  const compared = new Set();
  const choosing = new Set();
  for (const resource of resources) {
    const { id, document: base } = resource;
    const panel = await post(machinesAt(resource), { draft: base, id });
    if (!panel.savings) continue;
    choosing.add(resource.kind);
    const running = await get(`resources/${addressPath(resource)}/cost`);
    const schema = await gateway.services.connections.schema(resource);
    for (const saving of panel.savings.filter(({ saved }) => saved)) {
      const after = withEdits(schema, base, saving.edits);
      const { cost } = await post(`${machinesAt(resource)}/comparison`, { before: base, after, id });
      expect(saving.cost).toEqual(cost);
      expect(saving.saved).toEqual(expect.arrayContaining(difference(cost.after, cost.before)));
      expect(cost.before).toEqual(running.monthly);
      const ranked = savings.items.find((each) => resourceOf(each) === resource && each.id === saving.id);
      if (resource.status.state !== 'deleting')
        expect(ranked).toMatchObject({ ...saving, base, draft: after });
      compared.add(resource.kind);
    }
  }
  expect(compared).toEqual(choosing);
}, 120_000);

it('ranks by money within each currency, and totals only the best of each resource', () => {
  const dollars = savings.items.filter(({ saved }) => saved[0].currency === 'USD');
  const amounts = dollars.map(({ saved }) => saved[0].amount);
  expect(amounts).toEqual(amounts.toSorted((a, b) => b - a));
  expect(new Set(dollars.map(({ resource }) => resource)).size).toBeLessThan(dollars.length);
  const total = savings.saved.find(({ currency }) => currency === 'USD').amount;
  expect(total).toBeGreaterThan(amounts[0]);
  expect(total).toBeLessThan(amounts.reduce((sum, amount) => sum + amount));
});

it('moves only half the nodes of a Spot group, whose share it sets to 50%', () => {
  const halved = savings.items.filter(({ id, edits }) => id === 'spot' && edits[0].value === 50);
  expect(halved.length).toBeGreaterThan(2);
  for (const { cost } of halved) {
    expect(cost.moves.reduce((nodes, { to }) => nodes + to.nodes, 0)).toBe(Math.floor(cost.nodes / 2));
  }
});

it('gives each saving as a valid item of a change', async () => {
  for (const { resource, base, draft } of savings.items) {
    const change = await post('changes?dryRun=true', { title: 'Save', items: [{ resource, base, draft }] });
    const [{ state, plan }] = change.items;
    const errors = plan.issues.filter(({ severity }) => severity === 'error');
    expect({ resource, state, errors }).toEqual({ resource, state: 'pending', errors: [] });
  }
}, 120_000);

it("shows a scoped viewer their own savings, and nobody else's nodes", async () => {
  const [mine] = savings.items;
  const neighbour = resources.find(
    (each) => machinesAt(each) === machinesAt(resourceOf(mine)) && each !== resourceOf(mine),
  );
  const token = await gateway.token({ role: 'viewer', scopes: [mine.resource] });
  const { items } = await whenFound('', { token });
  expect(new Set(items.map(({ resource }) => resource))).toEqual(new Set([mine.resource]));
  expect(items[0].denied).toBeTruthy();
  const body = { before: mine.base, after: mine.draft, id: neighbour.id };
  const comparison = await post(`${machinesAt(neighbour)}/comparison`, body, token);
  expect(comparison).toHaveProperty('gained');
  expect(comparison).not.toHaveProperty('cost');
});
