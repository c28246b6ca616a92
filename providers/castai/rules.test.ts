import { describe, expect, it } from 'vitest';
import { diff } from '#core/diff.ts';
import { assess, gravest } from '#core/impact/assess.ts';
import { setAt } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { typesIn } from '../catalog/testing/match.ts';
import { connectToSandbox } from '../kit/imitation.ts';
import { recordedSandbox } from '../kit/testing/recorded.ts';
import { kubernetes } from '../kubernetes/index.ts';
import { kindOf } from '../kubernetes/testing/adapter.ts';
import { castai } from './index.ts';
import { templateMachines } from './machines.ts';
import { AKS } from './sandbox/seed.ts';
import { configurationSchema } from './schema/configuration.ts';
import { templateSchema } from './schema/template.ts';

const offline = (id) => castai.offlineKinds.find((kind) => kind.id === id).schema;
const issuesIn = (schema, document) =>
  createValidator(schema, celRules)(document).map(({ severity, path }) => `${severity} ${path}`);

const crossplane = () => kindOf(connectToSandbox(kubernetes), 'nodetemplates.castai.upbound.io');
const managed = (forProvider) => ({
  apiVersion: 'castai.upbound.io/v1alpha1',
  kind: 'NodeTemplate',
  metadata: { name: 'a' },
  spec: { forProvider: { name: 'a', clusterId: 'c', ...forProvider } },
});

it.each([
  [undefined, ['warning /subnets']],
  [[], ['warning /subnets']],
  [['subnet-1'], []],
])('a configuration with the subnets %j gives %j', (subnets, expected) => {
  for (const schema of [configurationSchema, offline('node-configuration')])
    expect(issuesIn(schema, setAt({ name: 'a' }, '/subnets', subnets))).toEqual(expected);
});

it('a file whose subnets are null has none', () => {
  expect(issuesIn(offline('node-configuration'), { name: 'a', subnets: null })).toEqual(['warning /subnets']);
});

it.each([
  [{ key: 'a', value: 'other', effect: 'NoSchedule' }, true],
  [{ key: 'a' }, true],
  [{ key: 'a', effect: 'NoExecute' }, false],
])('a second taint %j is a repeat: %s', async (second, repeats) => {
  const taints = { shouldTaint: true, customTaints: [{ key: 'a', effect: 'NoSchedule' }, second] };
  const expected = (root) => (repeats ? [`warning ${root}/customTaints/1`] : []);
  for (const schema of [templateSchema, offline('node-template')])
    expect(issuesIn(schema, { name: 'a', ...taints })).toEqual(expected(''));
  const { schema } = await (await crossplane()).describe('-');
  expect(issuesIn(schema, managed(taints))).toEqual(expected('/spec/forProvider'));
});

describe('an Azure family', () => {
  const template = (instanceFamilies) => ({ name: 'a', constraints: { onDemand: true, instanceFamilies } });
  const templates = () => recordedSandbox(castai).kind('node-template');

  it.each([
    ['standard_DSv5', /^Standard_D\d+s_v5$/, 8],
    ['standard_NCASv3_T4', /^Standard_NC\d+as_T4_v3$/, 4],
    ['standard_EISv5', /^Standard_E104is_v5$/, 1],
  ])('spelt %s matches its sizes, in the sandbox and in the catalogue', async (family, size, count) => {
    const draft = template({ include: [family] });
    const queries = [
      await (await templates()).machines(AKS, draft),
      templateMachines(draft, 'azure', 'westeurope'),
    ];
    for (const query of queries)
      expect(typesIn(query)).toEqual(Array(count).fill(expect.stringMatching(size)));
  });

  it('can be excluded in that spelling', async () => {
    const types = typesIn(await (await templates()).machines(AKS, template({ exclude: ['standard_DSv5'] })));
    expect(types).toContain('Standard_D4ds_v5');
    expect(types).not.toContain('Standard_D4s_v5');
  });

  it('is offered in that spelling, and warns in another', async () => {
    const { schema } = await (await templates()).describe(AKS);
    const offered = schemaAt(schema, '/constraints/instanceFamilies/include').items['x-ui'].options.map(
      ({ value }) => value,
    );
    expect(offered).toContain('standard_DSv5');
    expect(issuesIn(schema, template({ include: offered }))).toEqual([]);
    expect(issuesIn(offline('node-template'), template({ include: ['m7i', 'Dsv5'] }))).toEqual([
      'warning /constraints/instanceFamilies/include/1',
    ]);
  });
});

function impactOf(schema, before, after) {
  const changes = diff(schema, before, after);
  return gravest(changes.map((change) => assess(schema, change, 'sensitive', { before, after }).impact));
}

it.each([
  [{}, { spotInterruptionPredictionsEnabled: true }, 'replaces-nodes'],
  [{ spotInterruptionPredictionsEnabled: true }, { spotInterruptionPredictionsEnabled: false }, 'new-nodes'],
  [
    { spotInterruptionPredictionsEnabled: true },
    { spotInterruptionPredictionsType: 'interruption-predictions' },
    'replaces-nodes',
  ],
  [
    { useSpotFallbacks: true, fallbackRestoreRateSeconds: 1800 },
    { fallbackRestoreRateSeconds: 60 },
    'replaces-nodes',
  ],
  [{}, { fallbackRestoreRateSeconds: 60 }, 'new-nodes'],
  [{ useSpotFallbacks: true }, { useSpotFallbacks: false }, 'replaces-nodes'],
  [{}, { useSpotFallbacks: true }, 'new-nodes'],
])('from the constraints %j, %j is %s, in Crossplane too', async (first, change, impact) => {
  const [before, after] = [
    { spot: true, ...first },
    { spot: true, ...first, ...change },
  ];
  expect(impactOf(templateSchema, { constraints: before }, { constraints: after })).toBe(impact);
  const { schema } = await (await crossplane()).describe('-');
  expect(impactOf(schema, managed({ constraints: [before] }), managed({ constraints: [after] }))).toBe(
    impact,
  );
});

describe('what steers Crossplane', () => {
  const annotated = (document, name, value) =>
    setAt(document, `/metadata/annotations/crossplane.io~1${name}`, value);

  it.each([
    ['paused', 'true', undefined, 'unknown'],
    ['paused', undefined, 'true', undefined],
    ['external-name', 'one', 'another', 'unknown'],
  ])('the annotation %s, from %s to %s, adds the effect %s', async (name, was, is, impact) => {
    const kind = await crossplane();
    const [stored] = await kind.list('-');
    const current = { ...stored, document: annotated(stored.document, name, was) };
    expect((await kind.prepareUpdate(current, annotated(stored.document, name, is), {})).effect?.impact).toBe(
      impact,
    );
  });

  it('a reference to another cluster is as unknown as its ID', async () => {
    const { schema } = await (await crossplane()).describe('-');
    expect(impactOf(schema, managed({}), managed({ clusterIdRef: { name: 'other' } }))).toBe('unknown');
  });
});
