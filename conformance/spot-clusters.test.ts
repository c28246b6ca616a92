import { describe, expect, it } from 'vitest';
import { getAt, isWithin } from '#core/pointer.ts';
import { schemasAlong } from '#core/schema/resolve.ts';
import { spot } from '#providers/spot/index.ts';
import {
  AKS_PRODUCTION,
  BUILD_AGENTS,
  ECS_SERVICES,
  EKS_DATA,
  GKE_ANALYTICS,
  open,
  THUMBNAILERS,
  TRANSCODERS,
} from '#providers/spot/testing/harness.ts';
import { ACCOUNT_UPDATES } from '#providers/spot/testing/updates.ts';
import { openApi } from './openapi.ts';

// Between them, the two files hold every route.
const files = [openApi('spot/clusters.openapi.json'), openApi('spot/openapi.json')];
const fileWith = (method: string, path: string) => files.find((file) => file.has(method, path)) ?? files[1];

/** A request's faults, apart from the places where the files are known to be wrong. */
function faultsOf(request) {
  const { method, body } = request;
  const { pathname } = new URL(request.url);
  const isGke = pathname.startsWith('/ocean/gcp/k8s/cluster');
  const knownErrors = [
    // No schema is nullable, yet null is how a field is cleared.
    (fault) => fault.includes(' must be ') && getAt(body, fault.split(' ')[0]) === null,
    // An update merges, yet these share the schema of a create, with its required keys.
    (fault) =>
      method === 'PUT' &&
      /^\/ocean\/(aws|gcp)\/k8s/.test(pathname) &&
      /^\/cluster\/compute\S* must have required/.test(fault),
    // The forms of an Ocean roll overlap, and so do the two of a suspension, so a right one matches several.
    (fault) => /\/(roll|suspension)$/.test(pathname) && fault === ' must match exactly one schema in oneOf',
    // The file has one object where the SDK has a list.
    (fault) =>
      isGke && /^\/cluster\/compute\/(networkInterfaces|launchSpecification\/metadata)\b/.test(fault),
    // The file has a list where the SDK has one object.
    (fault) => fault.startsWith('/group/strategy/persistence'),
    // The file requires keys that it does not declare there: of the wrapper, of the launch settings, and of an import.
    (fault) =>
      pathname === '/azure/compute/group' &&
      /^ must have required|launchSpecification must have required property 'subnetName'/.test(fault),
    (fault) => pathname.endsWith('/gke/import') && fault === "/cluster must have required property 'compute'",
    // The file requires both a share and a fixed number, where the SDK takes either.
    (fault) =>
      pathname === '/gcp/gce/group' &&
      fault === "/group/strategy must have required property 'onDemandCount'",
  ];
  return fileWith(method, pathname)
    .faults(request)
    .filter((fault) => !knownErrors.some((isKnown) => isKnown(fault)))
    .map((fault) => `${method} ${pathname}: ${fault}`);
}

const everything = (schema) =>
  Object.fromEntries(
    Object.entries(schema?.properties ?? {}).map(([name, field]) => [
      name,
      field.items?.enum ?? field.enum?.[0] ?? { boolean: true, integer: 50, string: 'reporting' }[field.type],
    ]),
  );

describe("requests, against Spot's OpenAPI files", () => {
  it.each(ACCOUNT_UPDATES)('$kind: an update that sends $what', async ({ group, edits }) => {
    expect(faultsOf(await (await open(group)).save(edits))).toEqual([]);
  });

  it.each([AKS_PRODUCTION, EKS_DATA, GKE_ANALYTICS, ECS_SERVICES, BUILD_AGENTS, TRANSCODERS, THUMBNAILERS])(
    'every other call for %s',
    async (...address) => {
      const resource = await open(address);
      const { kind } = resource;
      const { options, actions, starters } = await kind.describe('-');
      await resource.nodes();
      for (const { name, parameters } of starters) await kind.start('-', name, everything(parameters));
      for (const { document } of await kind.list('-'))
        await (await kind.prepareCreate('-', document, {})).send();
      await resource.save({}, everything(options.update));
      for (const { name, parameters } of actions) {
        await resource.act(name, everything(parameters));
        const [{ stop }] = (await resource.activity()).operations;
        if (stop) await resource.act(stop.action, stop.parameters);
      }
      await resource.remove(everything(options.delete));
      expect(resource.sandbox.requests.flatMap(faultsOf)).toEqual([]);
    },
  );

  it('still finds a wrong one', async () => {
    const request = await (await open(EKS_DATA)).save({ '/name': 'renamed' });
    const cluster = { misspelt: 1, strategy: { spotPercentage: 101 } };
    expect(faultsOf({ ...request, body: { cluster } })).toHaveLength(2);
  });
});

const LAUNCH = '/compute/launchSpecification';
const because = (reason: string, ...pointers: string[]) =>
  Object.fromEntries(pointers.map((pointer) => [pointer, reason]));
const A_LIST = 'The SDK has a list where the file has one object.';
const SPELLING = 'The SDK spells it otherwise.';

const KINDS = [
  ['aws-cluster', '/ocean/aws/k8s/cluster', {}],
  ['ecs-cluster', '/ocean/aws/ecs/cluster', {}],
  [
    'gke-cluster',
    '/ocean/gcp/k8s/cluster',
    {
      ...because(SPELLING, '/autoScaler/headRoom', '/autoScaler/resourceLimits/maxVcpu'),
      ...because(A_LIST, '/compute/networkInterfaces', '/compute/backendServices', `${LAUNCH}/metadata`),
    },
  ],
  [
    'aks-cluster',
    '/ocean/azure/np/cluster',
    because("The SDK has a block for each task's settings.", '/scheduling/tasks/*/parameters'),
  ],
  [
    'aws-group',
    '/aws/ec2/group',
    {
      ...because(SPELLING, '/scheduling/tasks/*/MinCapacity', '/scheduling/tasks/*/MaxCapacity'),
      ...because('The SDK has one object where the file has a list.', '/strategy/persistence'),
      ...because('That makes it a Beanstalk group.', '/thirdPartiesIntegration/elasticBeanstalk'),
      ...because(
        'It holds credentials, and is kept as it is.',
        ...['rancher', 'kubernetes', 'nomad', 'dockerSwarm', 'jenkins'].map(
          (name) => `/thirdPartiesIntegration/${name}`,
        ),
      ),
    },
  ],
  [
    'gcp-group',
    '/gcp/gce/group',
    {
      ...because(A_LIST, '/compute/instanceTypes/custom'),
      ...because('Spot sets it.', '/createdAt', '/updatedAt'),
    },
  ],
  [
    'azure-group',
    '/azure/compute/group',
    { ...because(A_LIST, '/scaling/up', '/scaling/down'), ...because(SPELLING, `${LAUNCH}/osDisk/size`) },
  ],
].map(([id, path, reasons]) => {
  const api = fileWith('POST', path);
  const [{ theirs }] = api.pairs(api.bodySchema('POST', path), {});
  return { id, api, reasons, theirs, ours: spot.offlineKinds.find((kind) => kind.id === id).schema };
});

const MEANT_DIFFERENCES = {
  '/compute/instanceTypes/filters/maxInstancePrice minimum': 'The same bound, written as exclusiveMinimum.',
  [`${LAUNCH}/gpu/sharing maximum`]: 'The same bound, written as maxItems.',
  '/scheduling/tasks/*/taskType clusterRoll (For ECS Integration)':
    'The value is clusterRoll, and the rest a remark.',
  '/compute/health/gracePeriod type': 'The SDK has a number.',
  '/scheduling/tasks/*/isEnabled type': 'The SDK has a boolean.',
};

describe.each(KINDS)('the schema of $id', ({ api, reasons, theirs, ours }) => {
  const excuses = Object.keys(reasons);
  const isExcused = (pointer) => excuses.some((excuse) => isWithin(pointer, excuse));
  const isEditedAsYaml = (pointer) =>
    schemasAlong(ours, pointer.replaceAll('*', '0')).some((schema) => schema?.['x-ui']?.widget === 'yaml');

  it('has a place for every writable field, or a reason', () => {
    const unplaced = api.unplaced(theirs, ours).filter((pointer) => !isEditedAsYaml(pointer));
    expect(unplaced.filter((pointer) => !isExcused(pointer))).toEqual([]);
    expect(excuses.filter((excuse) => !unplaced.some((pointer) => isWithin(pointer, excuse)))).toEqual([]);
  });

  it('has the same types and bounds, and takes every value', () => {
    const pairs = api
      .pairs(theirs, ours)
      .filter(({ pointer, ours: field }) => field && !isEditedAsYaml(pointer) && !isExcused(pointer));
    const differences = pairs.flatMap(({ pointer, theirs: spec, ours: field }) => {
      const type = field['x-kubernetes-int-or-string']
        ? ['integer', 'string']
        : [field.type, field.type === 'number' && 'integer'];
      const bounds = ['minimum', 'maximum'].filter(
        (keyword) =>
          spec[keyword] !== undefined &&
          ![field[keyword], field['x-advice']?.[keyword]].includes(spec[keyword]),
      );
      const refused = (spec.enum ?? []).filter((value) => field.enum && !field.enum.includes(value));
      return [
        ...(spec.type && !type.includes(spec.type) ? ['type'] : []),
        ...bounds,
        ...refused.map(String),
      ].map((what) => `${pointer} ${what}`);
    });
    expect(pairs.length).toBeGreaterThan(50);
    expect(differences.filter((difference) => !(difference in MEANT_DIFFERENCES))).toEqual([]);
  });
});
