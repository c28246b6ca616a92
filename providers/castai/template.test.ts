import { describe, expect, test } from 'vitest';
import { omit } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { recordedSandbox } from '../kit/testing/recorded.ts';
import { createClient } from './client.ts';
import { castai } from './index.ts';
import { configurationId } from './sandbox/plan.ts';
import { EKS } from './sandbox/seed.ts';
import { templateSchema } from './schema/template.ts';
import { templateDocument, withClearings } from './wire.ts';

async function opened(name) {
  const { kind, requests } = recordedSandbox(castai);
  const templates = await kind('node-template');
  const read = (other = name) => templates.read(EKS, other);
  const current = await read();
  const save = async (pointer, value) => {
    await (await templates.prepareUpdate(current, setAt(current.document, pointer, value), {})).send();
    return requests.at(-1);
  };
  return { templates, current, save, read };
}

describe('updating', () => {
  test('one changed field sends the whole template, without what is read-only', async () => {
    const { save } = await opened('default-by-castai');
    expect(await save('/constraints/maxCpu', 64)).toEqual({
      method: 'PUT',
      url: `https://api.castai.invalid/v1/kubernetes/clusters/${EKS}/node-templates/default-by-castai`,
      body: {
        isDefault: true,
        isEnabled: true,
        shouldTaint: false,
        clmEnabled: false,
        configurationId: configurationId(EKS, 'default'),
        customLabels: {},
        customTaints: [],
        rebalancingConfig: { minNodes: 0 },
        constraints: { architectures: ['amd64'], onDemand: true, minCpu: 4, maxCpu: 64 },
      },
    });
  });

  test.each([
    ['a cleared constraint is left out', '/constraints/minCpu', undefined, undefined],
    ['a cleared three-state option is left out', '/constraints/storageOptimized', undefined, undefined],
    ['false is sent', '/constraints/bareMetal', false, false],
    ['0 is sent', '/constraints/fallbackRestoreRateSeconds', 0, 0],
    ['a cleared switch is sent as false', '/shouldTaint', undefined, false],
    ['a cleared list is sent empty', '/customTaints', undefined, []],
    ['a cleared map is sent empty', '/customLabels', undefined, {}],
  ])('%s', async (_, pointer, value, sent) => {
    const { current, save, read } = await opened('spot-workers');
    const expected = setAt(current.document, pointer, sent);
    expect((await save(pointer, value)).body).toEqual(omit(expected, ['name']));
    expect((await read()).document).toEqual(expected);
  });

  test('clearing "Enabled" warns that it turns the template off', async () => {
    const { templates, current } = await opened('spot-workers');
    const { request, issues } = await templates.prepareUpdate(
      current,
      omit(current.document, ['isEnabled']),
      {},
    );
    expect(request.body.isEnabled).toBe(false);
    expect(issues).toMatchObject([{ path: '/isEnabled', severity: 'warning' }]);
  });

  test('a cleared block is sent with its parts emptied', () => {
    const before = {
      priceAdjustmentConfiguration: { instanceTypeAdjustments: { 'm5.large': '1.2' } },
      rebalancingConfig: { minNodes: 3 },
      constraints: { spot: true },
    };
    expect(withClearings(before, {})).toEqual({
      priceAdjustmentConfiguration: { instanceTypeAdjustments: {} },
      rebalancingConfig: { minNodes: 0 },
      constraints: {},
    });
  });

  test('a refusal lands at its field', async () => {
    const { save } = await opened('spot-workers');
    await expect(save('/customTaints/0/effect', 'PreferNoSchedule')).rejects.toMatchObject({
      issues: [{ path: '/customTaints/0/effect' }],
    });
  });
});

test('the old single label is folded in, so that it cannot mask the others', () => {
  const wire = { customLabel: { key: 'old', value: '1' }, customLabels: { new: '2' } };
  expect(templateDocument(wire)).toEqual({ customLabels: { new: '2', old: '1' } });
  expect(templateDocument({ customLabel: { key: '', value: '' } })).toEqual({});
});

describe('creating and deleting', () => {
  test.each(['spot-workers', 'default-by-castai', '..'])('the name %s is refused', async (name) => {
    const { templates } = await opened('spot-workers');
    expect((await templates.prepareCreate(EKS, { name }, {})).issues).toMatchObject([{ path: '/name' }]);
  });

  test('a copy of the default is an ordinary template, whatever its name', async () => {
    const { templates, current, read } = await opened('default-by-castai');
    const name = 'team a/b?50%';
    expect(current.denied.delete).toContain('Turn it off');
    await (await templates.prepareCreate(EKS, { ...current.document, name }, {})).send();
    const copy = await read(name);
    expect([copy.document.isDefault, copy.denied]).toEqual([false, {}]);
    await (await templates.prepareDelete(copy, {})).send();
    await expect(read(name)).rejects.toMatchObject({ failure: 'not-found' });
  });
});

test("the form offers the cluster's configurations by name, its zones and its cloud's families", async () => {
  const { templates } = await opened('spot-workers');
  const { schema } = await templates.describe(EKS);
  const offered = (pointer) =>
    schemaAt(schema, pointer)['x-ui'].options.map(({ label, value }) => label ?? value);
  expect(offered('/configurationId')).toEqual(['default', 'large-disks', 'bottlerocket']);
  expect(offered('/constraints/azs/0')).toContain('eu-central-1b');
  expect(offered('/constraints/instanceFamilies/include/0')).toContain('m7g');
  expect(offered('/constraints/instanceFamilies/include/0')).not.toContain('n2d');
  const placed = schema['x-ui'].sections.flatMap(({ fields }) => fields);
  expect(placed.filter((pointer) => !schemaAt(schema, pointer))).toEqual([]);
});

test('nodes, their count and the CPU limit belong to the template', async () => {
  const { templates, current } = await opened('spot-workers');
  const { items, vcpuLimit } = await templates.nodes(current);
  expect([items.length, vcpuLimit]).toEqual([9, 160]);
  expect(items[0]).toMatchObject({ type: 'c7g.2xlarge', lifecycle: 'spot', vcpus: 8, state: 'Ready' });
  expect(current.facts).toContainEqual({ label: 'Nodes', value: 9 });
});

test('matching types come back with their sizes as numbers', async () => {
  const client = createClient(castai.sandbox.settings, recordedSandbox(castai).fetch);
  const constraints = { instanceFamilies: { include: ['m7i'] }, minCpu: 8, maxCpu: 8 };
  expect(await client.matchingTypes(EKS, { constraints })).toMatchObject([
    { name: 'm7i.2xlarge', cpu: 8, memory: 32_768 },
  ]);
});

test.each([
  ['/constraints', { minCpu: 8, maxCpu: 4 }, 'error /constraints/maxCpu'],
  ['/constraints', { maxCpu: 0 }, 'error /constraints/maxCpu'],
  ['/constraints', { minMemory: 16 }, 'warning /constraints/minMemory'],
  ['/constraints', { gpu: { minCount: 2, maxCount: 1 } }, 'error /constraints/gpu/maxCount'],
  ['/constraints', { architecturePriority: ['arm64'] }, 'warning /constraints/architecturePriority'],
  [
    '/constraints/instanceFamilies',
    { include: ['m5'], exclude: ['m5'] },
    'warning /constraints/instanceFamilies/exclude',
  ],
  [
    '/constraints/dedicatedNodeAffinity',
    [{ cpusPerGpu: 4, minGpusPerNode: 2, maxCpu: 12 }],
    'error /constraints/dedicatedNodeAffinity/0/maxCpu',
  ],
  ['/customTaints', [{ key: 'a' }], 'warning /customTaints'],
  ['/name', ' ', 'error /name'],
])('%s as %j gives %s', (pointer, value, expected) => {
  const issues = createValidator(templateSchema, celRules)(setAt({ name: 'a' }, pointer, value));
  expect(issues.map(({ severity, path }) => `${severity} ${path}`)).toEqual([expected]);
});

test('a file may spell "unset" as CAST AI does', () => {
  const { schema } = castai.offlineKinds.find(({ id }) => id === 'node-template');
  const file = { name: 'a', gpu: null, constraints: { minCpu: null, maxCpu: 4, burstable: 'NOT_SET' } };
  expect(createValidator(schema, celRules)(file)).toEqual([]);
  expect(getAt(templateDocument(file), '/constraints')).toEqual({ maxCpu: 4 });
});
