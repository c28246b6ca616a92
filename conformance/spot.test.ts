import { describe, expect, it } from 'vitest';
import { childFields, sectionsOf } from '#core/form/layout.ts';
import { getAt, isWithin } from '#core/pointer.ts';
import { schemasAlong } from '#core/schema/resolve.ts';
import { spot } from '#providers/spot/index.ts';
import {
  BILLING,
  DASHBOARDS,
  open,
  ORDER_QUEUE,
  SPARK,
  STOREFRONT,
} from '#providers/spot/testing/harness.ts';
import { UPDATES } from '#providers/spot/testing/updates.ts';
import { openApi } from './openapi.ts';

const api = openApi('spot/openapi.json');

const keysOfAnyRollForm = ({ method, url }) =>
  api.unplaced(api.bodySchema(method, new URL(url).pathname), { properties: { roll: {} } });

/** A request's faults, apart from the places where the file is known to be wrong and Spot's SDK is followed. */
function faultsOf(request) {
  const { pathname } = new URL(request.url);
  const isGkeUpdate = request.method === 'PUT' && pathname.startsWith('/ocean/gcp/k8s/launchSpec/');
  const body = isGkeUpdate ? request.body.launchSpec : request.body;
  const knownErrors = [
    // No schema in the file is nullable, yet null is how a field is cleared.
    (fault) => fault.includes(' must be ') && getAt(body, fault.split(' ')[0]) === null,
    // The file gives a GKE update no wrapper, and the required keys of a create.
    (fault) => isGkeUpdate && /^ must have required property '(oceanId|sourceImage)'$/.test(fault),
    // The forms of an Ocean roll overlap, so a right one matches several.
    (fault) => pathname.endsWith('/roll') && fault === ' must match exactly one schema in oneOf',
    (fault) =>
      pathname.endsWith('/roll') &&
      keysOfAnyRollForm(request).some((key) => fault === `${key} is not declared`),
    // The file has the Beanstalk settings only in a create, though the Terraform provider also updates them.
    (fault) =>
      request.method === 'PUT' && fault === '/group/thirdPartiesIntegration/elasticBeanstalk is not declared',
    // The file has a list of strings where the SDK has an object.
    (fault) => pathname.startsWith('/ocean/aws/ecs/') && fault.startsWith('/launchSpec/iamInstanceProfile'),
    // The SDKs can import by name, for which the file has no parameter.
    (fault) => fault === '?environmentName is not declared',
  ];
  return api.faults({ ...request, body }).filter((fault) => !knownErrors.some((isKnown) => isKnown(fault)));
}

const faultsIn = ({ requests }) =>
  requests.flatMap((request) =>
    faultsOf(request).map((fault) => `${request.method} ${request.url}: ${fault}`),
  );

/** Every option or parameter that a schema offers, set. */
const everything = (schema) =>
  Object.fromEntries(
    Object.entries(schema?.properties ?? {}).map(([name, field]) => [
      name,
      field.enum?.[0] ?? { boolean: true, integer: 50, string: 'text' }[field.type],
    ]),
  );

describe("requests, against Spot's OpenAPI file", () => {
  it.each(UPDATES)('$kind: an update that sends $what', async ({ group, edits }) => {
    expect(faultsOf(await (await open(group)).save(edits))).toEqual([]);
  });

  it.each([
    [STOREFRONT, { nodePoolName: 'userpool' }],
    [SPARK, undefined],
    [DASHBOARDS, { nodePoolName: 'default-pool' }],
    [ORDER_QUEUE, undefined],
    [BILLING, { region: 'eu-west-1', environmentName: 'partner-api' }],
  ])('every other call for %s', async (address, starterParameters) => {
    const group = await open(address);
    const { kind, parent } = group;
    const { options, actions, starters } = await kind.describe(parent);
    await kind.parents();
    await group.nodes();
    for (const { name } of starters) await kind.start(parent, name, starterParameters);
    for (const { document } of await kind.list(parent)) {
      await (await kind.prepareCreate(parent, document, everything(options.create))).send();
    }
    await group.save({ '/name': 'renamed' }, everything(options.update));
    for (const { name, parameters } of actions) {
      await group.act(name, everything(parameters));
      const [{ stop }] = (await group.activity()).operations;
      if (stop) await group.act(stop.action, stop.parameters);
    }
    await group.remove(everything(options.delete));
    expect(faultsIn(group.sandbox)).toEqual([]);
  });

  it('still finds a wrong one', async () => {
    const request = await (await open(STOREFRONT)).save({ '/name': 'renamed' });
    const virtualNodeGroup = { oceanId: 'o-1', misspelt: null, strategy: { spotPercentage: 101 } };
    expect(faultsOf({ ...request, body: { virtualNodeGroup } })).toHaveLength(3);
  });
});

const FROM_PARENT = { '/oceanId': 'It is the parent in the address.' };
const OTHER_INTEGRATIONS = 'rancher kubernetes nomad opsWorks codeDeploy route53 ecs dockerSwarm jenkins';

const KINDS = [
  ['aks-vng', '/ocean/azure/np/virtualNodeGroup', FROM_PARENT],
  ['aws-vng', '/ocean/aws/k8s/launchSpec', FROM_PARENT],
  ['gke-vng', '/ocean/gcp/k8s/launchSpec', FROM_PARENT],
  [
    'ecs-vng',
    '/ocean/aws/ecs/launchSpec',
    { ...FROM_PARENT, '/iamInstanceProfile/*': 'The SDK has an object, not a list.' },
  ],
  [
    'beanstalk-group',
    '/aws/ec2/group',
    {
      '/scheduling/tasks/*/MinCapacity': 'The SDK spells it minCapacity.',
      '/scheduling/tasks/*/MaxCapacity': 'The SDK spells it maxCapacity.',
      ...Object.fromEntries(
        OTHER_INTEGRATIONS.split(' ').map((name) => [
          `/thirdPartiesIntegration/${name}`,
          'Not about Beanstalk: kept as it is.',
        ]),
      ),
    },
  ],
].map(([id, path, reasons]) => {
  const [{ theirs }] = api.pairs(api.bodySchema('POST', path), {});
  return { id, reasons, theirs, ours: spot.offlineKinds.find((kind) => kind.id === id).schema };
});

const MEANT_DIFFERENCES = {
  '/instanceTypesFilters/maxInstancePrice minimum': 'The same bound, written as exclusiveMinimum.',
  '/gpu/sharing maximum': 'The same bound, written as maxItems.',
  '/iamInstanceProfile type': 'The SDK has an object, not a list.',
  '/scheduling/tasks/*/taskType clusterRoll (For ECS Integration)': 'Not for Beanstalk groups.',
};

describe.each(KINDS)('the schema of $id', ({ reasons, theirs, ours }) => {
  const isEditedAsYaml = (pointer) =>
    schemasAlong(ours, pointer.replaceAll('*', '0')).some((schema) => schema?.['x-ui']?.widget === 'yaml');

  it('has a place for every writable field, or a reason', () => {
    const unplaced = api.unplaced(theirs, ours).filter((pointer) => !isEditedAsYaml(pointer));
    const excuses = Object.keys(reasons);
    expect(unplaced.filter((pointer) => !excuses.some((excuse) => isWithin(pointer, excuse)))).toEqual([]);
    expect(excuses.filter((excuse) => !unplaced.some((pointer) => isWithin(pointer, excuse)))).toEqual([]);
  });

  it('draws every one of those fields in the form', () => {
    const beneath = (field) => [field.path, ...childFields(field, undefined).flatMap(beneath)];
    const drawn = sectionsOf(ours, {}).flatMap(({ fields }) => fields.flatMap(beneath));
    const leaves = api
      .pairs(theirs, ours)
      .filter((pair) => pair.ours && !pair.ours.properties && !pair.pointer.includes('*'))
      .map(({ pointer }) => pointer)
      .filter((pointer) => !Object.keys(reasons).some((excuse) => isWithin(pointer, excuse)));
    expect(leaves.length).toBeGreaterThan(15);
    expect(leaves.filter((pointer) => !drawn.includes(pointer))).toEqual([]);
  });

  it('has the same types, bounds and values', () => {
    const differences = api.pairs(theirs, ours).flatMap(({ pointer, theirs: spec, ours: field }) => {
      if (!field || isEditedAsYaml(pointer)) return [];
      const bounds = ['type', 'minimum', 'maximum'].filter(
        (keyword) =>
          spec[keyword] !== undefined &&
          ![field[keyword], field['x-advice']?.[keyword]].includes(spec[keyword]),
      );
      const refused = (spec.enum ?? []).filter((value) => field.enum && !field.enum.includes(value));
      return [...bounds, ...refused.map(String)].map((what) => `${pointer} ${what}`);
    });
    expect(differences.filter((difference) => !(difference in MEANT_DIFFERENCES))).toEqual([]);
  });
});
