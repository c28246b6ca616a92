import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import { applyBulkEdits } from '#core/bulk/edit.ts';
import { evaluate } from '#core/machines/outcome.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { buildCatalog } from '#providers/catalog/testing/catalog.ts';
import { startTestGateway } from '#server/testing/gateway.ts';
import { unknownFields } from '../code/check.ts';

const REQUIREMENTS = '/spec/template/spec/requirements';
const CHOOSING = [
  'fleet',
  'aks-vng',
  'aws-vng',
  'gke-vng',
  'ecs-vng',
  'beanstalk-group',
  'node-template',
  'nodepools.karpenter.sh',
];

let gateway;
let resources;
beforeAll(async () => {
  gateway = await startTestGateway({ config: { limits: { requestsPerSecond: 10_000 } } });
  const list = async () => (await gateway.request('GET', '/api/v1/resources?limit=1000')).body;
  await vi.waitUntil(async () => (await list()).loading.length === 0, { timeout: 60_000 });
  resources = (await list()).items.filter(({ name, denied }) => !name.startsWith('fault') && !denied.update);
});
afterAll(() => gateway.close());

// One region of each cloud keeps the comparison of offers quick.
const HOME = { aws: 'eu-central-1', gcp: 'europe-west3', azure: 'westeurope', hetzner: 'fsn1' };
const catalog = Object.entries(HOME).flatMap(([cloud, region]) => buildCatalog(cloud, undefined, [region]));

async function targetOf(resource, document = resource.document) {
  const kind = await gateway.services.connections.kind(resource);
  const match = async (draft) => {
    const query = await kind.machines?.(resource.parent, draft);
    const constraints = query?.constraints.filter(({ facet }) => facet !== 'region');
    return query && evaluate(catalog, { ...query, constraints, location: undefined, varieties: [] });
  };
  return { ...(await kind.describe(resource.parent)), document, match };
}

const first = (kind) => resources.find((each) => each.kind === kind);
const allow = (what, value) => ({ op: 'allow', what, value });
const forbid = (what, value) => ({ op: 'forbid', what, value });

/** The edits' result on a resource of this kind, with `values` laid on its document first. */
async function edited(kind, values, ...edits) {
  const resource = first(kind);
  const document = Object.entries(values).reduce(
    (each, [path, value]) => setAt(each, path, value),
    resource.document,
  );
  return applyBulkEdits(await targetOf(resource, document), edits);
}

const offersOf = ({ matches }) =>
  matches.flatMap(({ cloud, type, family, architecture, offers }) =>
    offers.map(({ capacity }) => ({ key: `${cloud} ${type} ${capacity}`, family, architecture, capacity })),
  );
const keys = (offers) => offers.map(({ key }) => key).toSorted();

describe.each(CHOOSING)('in a %s', (kind) => {
  test('allowing adds only what was named, and forbidding removes exactly that', async () => {
    const targets = await Promise.all(
      resources.filter((each) => each.kind === kind).map((each) => targetOf(each)),
    );
    const step = fc.record({
      op: fc.constantFrom('allow', 'forbid'),
      what: fc.constantFrom('architecture', 'capacity', 'family'),
      pick: fc.nat(),
      isInUse: fc.boolean(),
    });
    let changed = 0;
    const property = fc.asyncProperty(
      fc.constantFrom(...targets),
      fc.array(step, { minLength: 4 }),
      async (target, steps) => {
        let { document } = target;
        let outcome = await target.match(document);
        for (const { op, what, pick, isInUse } of steps) {
          const before = offersOf(outcome);
          const pool = isInUse && before.length > 0 ? before : offersOf({ matches: outcome.machines });
          const value = pool[pick % pool.length][what];
          const isNamed = (offer) => offer[what] === value;
          const result = await applyBulkEdits({ ...target, document }, [{ op, what, value }]);
          if ('skipped' in result) {
            if (result.skipped.includes('already allows no')) expect(before.filter(isNamed)).toEqual([]);
            continue;
          }
          changed++;
          document = result.draft;
          outcome = await target.match(document);
          const after = offersOf(outcome);
          const rest = (offers) => keys(offers.filter((offer) => !isNamed(offer)));
          expect(rest(after)).toEqual(rest(before));
          const named = new Set(keys(after.filter(isNamed)));
          if (op === 'forbid') expect([...named]).toEqual([]);
          else {
            expect(keys(before.filter(isNamed)).filter((key) => !named.has(key))).toEqual([]);
            expect(named.size > 0 || result.caveat !== undefined).toBe(true);
          }
        }
      },
    );
    await fc.assert(property, { seed: 15, numRuns: 15 });
    expect(changed).toBeGreaterThan(4);
  });

  test('no draft breaks a rule of the provider', async () => {
    const choices = [
      ['architecture', 'arm64'],
      ['architecture', 'amd64'],
      ['capacity', 'spot'],
      ['capacity', 'on-demand'],
    ];
    for (const resource of resources.filter((each) => each.kind === kind)) {
      const target = await targetOf(resource);
      const inUse = (await target.match(resource.document)).matches
        .slice(0, 1)
        .map(({ family }) => ['family', family]);
      for (const edit of [...choices, ...inUse].flatMap(([what, value]) => [
        allow(what, value),
        forbid(what, value),
      ])) {
        const { draft } = await applyBulkEdits(target, [edit]);
        if (!draft) continue;
        const body = { base: resource.document, draft };
        const plan = await gateway.request('PUT', `/api/v1/resources/${addressPath(resource)}?dryRun=true`, {
          body,
        });
        const errors = plan.body.issues.filter(({ severity }) => severity === 'error');
        expect(errors, `${resource.name}: ${JSON.stringify(edit)}`).toEqual([]);
        expect(unknownFields(target.schema, draft)).toEqual(unknownFields(target.schema, resource.document));
      }
    }
  });
});

test('where unset means amd64 alone, allowing Arm names both', async () => {
  for (const [kind, path] of [
    ['fleet', '/constraints/kubernetes.io~1arch'],
    ['node-template', '/constraints/architectures'],
  ]) {
    const { draft } = await edited(kind, { [path]: undefined }, allow('architecture', 'arm64'));
    expect(getAt(draft, path)).toEqual(['amd64', 'arm64']);
  }
});

test('where unset means any, allowing Arm writes nothing, and forbidding it adds a requirement', async () => {
  const open = { [REQUIREMENTS]: [] };
  const pool = (...edits) => edited('nodepools.karpenter.sh', open, ...edits);
  expect(await pool(allow('architecture', 'arm64'))).toEqual({ skipped: 'It already allows arm64.' });
  const { draft } = await pool(
    forbid('architecture', 'arm64'),
    forbid('capacity', 'spot'),
    forbid('family', 't3'),
  );
  expect(getAt(draft, REQUIREMENTS)).toEqual([
    { key: 'kubernetes.io/arch', operator: 'In', values: ['amd64'] },
    { key: 'karpenter.sh/capacity-type', operator: 'NotIn', values: ['spot'] },
    { key: 'karpenter.k8s.aws/instance-family', operator: 'NotIn', values: ['t3'] },
  ]);
  expect(await pool(forbid('family', 't3'), allow('family', 't3'))).toHaveProperty('skipped');
});

test('says when the named machines still do not fit, unless a later edit lets them in', async () => {
  const values = {
    [REQUIREMENTS]: [
      { key: 'kubernetes.io/arch', operator: 'In', values: ['amd64'] },
      { key: 'karpenter.k8s.aws/instance-family', operator: 'In', values: ['m6i'] },
    ],
  };
  const pool = (...edits) =>
    edited('nodepools.karpenter.sh', values, allow('architecture', 'arm64'), ...edits);
  expect((await pool()).caveat).toBe('No arm64 machine fits its instance family m6i.');
  expect((await pool(allow('family', 'm7g'))).caveat).toBeUndefined();
  expect(await pool(forbid('family', 'm6i'))).toEqual({ skipped: 'Without m6i it would allow no machine.' });
});

test('a pattern is never lifted for the sake of one family', async () => {
  const values = { '/instanceTypes': undefined, '/instanceTypesFilters': { excludeFamilies: ['c*'] } };
  expect((await edited('aws-vng', values, allow('family', 'c6i'))).skipped).toMatch(/more than c6i/);
});

test('a kind that chooses no machines is skipped', async () => {
  const result = await edited('node-configuration', {}, allow('architecture', 'arm64'));
  expect(result.skipped).toMatch(/does not choose machines/);
});

describe('values', () => {
  const replace = (from, to) => ({ op: 'replace', from, to });

  test('replace takes whole values, and leaves the name', async () => {
    const { name } = first('nodepools.karpenter.sh');
    const labels = { team: name, other: `${name}-2` };
    const values = { '/spec/template/metadata/labels': labels };
    const { draft } = await edited('nodepools.karpenter.sh', values, replace(name, 'new'));
    expect(draft.metadata.name).toBe(name);
    expect(draft.spec.template.metadata.labels).toEqual({ ...labels, team: 'new' });
  });

  test('replace leaves no repeat in a set', async () => {
    const path = '/constraints/cfke.io~1instance-family';
    const { draft } = await edited('fleet', { [path]: ['cx', 'cpx'] }, replace('cx', 'cpx'));
    expect(getAt(draft, path)).toEqual(['cpx']);
  });

  test('replace says that a value is only inherited', async () => {
    const result = await edited(
      'ecs-vng',
      { '/imageId': undefined },
      replace('ami-0ec5a0001c0de0001', 'ami-2'),
    );
    expect(result.skipped).toMatch(/\/imageId .* from the cluster/);
  });

  test.each([
    [{ op: 'set', path: '/limits/gpu', value: 1 }, /no field \/limits\/gpu/],
    [{ op: 'set', path: '/id', value: 'other' }, /fixed at creation/],
    [{ op: 'set', path: '/constraints/kubernetes.io~1arch/7', value: 'arm64' }, /no item/],
    [{ op: 'unset', path: '/spec/weight' }, /does not set/],
  ])('%j is skipped', async (edit, reason) => {
    expect((await edited('fleet', {}, edit)).skipped).toMatch(reason);
  });

  test('unset removes the object that it leaves empty, and clears a hidden value with null', async () => {
    const { draft } = await edited('fleet', { '/limits': { cpu: 8 } }, { op: 'unset', path: '/limits/cpu' });
    expect(draft).not.toHaveProperty('limits');
    const cleared = await edited('ecs-vng', { '/userData': undefined }, { op: 'unset', path: '/userData' });
    expect(cleared.draft.userData).toBeNull();
  });
});
