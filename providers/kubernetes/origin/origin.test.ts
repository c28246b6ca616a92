import { expect, test } from 'vitest';
import type { JsonObject } from '#core/json.ts';
import { argoOrigin } from './argo.ts';
import { fluxOrigin } from './flux.ts';
import type { Lookup } from './lookup.ts';

const url = 'https://git.example.com/a/b.git';
const pool = (labels: JsonObject = {}) => ({
  apiVersion: 'karpenter.sh/v1',
  kind: 'NodePool',
  metadata: { name: 'web', labels },
});

/** By `plural namespace/name`. */
function cluster(objects: Record<string, JsonObject>): Lookup {
  const all = Object.entries(objects).map(([key, object]) => {
    const [plural, namespace, name] = key.split(/[ /]/) as [string, string, string];
    return { plural, namespace, name, object: { metadata: { namespace, name }, ...object } };
  });
  const named = (type: string, name: string) =>
    all.filter((each) => type.endsWith(each.plural) && each.name === name);
  return {
    get: async (type, namespace, name) =>
      named(type, name).find((each) => each.namespace === namespace)?.object,
    named: async (type, name) => named(type, name).map(({ object }) => object),
  };
}

const source = (path: string, more = {}) => ({ repoURL: url, path, ...more });
const listing = (name: string) => ({ resources: [{ group: 'karpenter.sh', kind: 'NodePool', name }] });
const argo = (spec: JsonObject) =>
  argoOrigin(cluster({ 'applications argocd/app': { spec } }), 'app', pool());

test.each<[string, JsonObject, object[]]>([
  [
    'HEAD',
    { source: source('a', { targetRevision: 'HEAD' }) },
    [{ url, path: 'a', branch: undefined, depth: 'direct' }],
  ],
  [
    'a branch',
    { source: source('a', { targetRevision: 'prod', directory: { recurse: true } }) },
    [{ branch: 'prod', depth: 'deep' }],
  ],
  [
    'several sources',
    { source: source('x'), sources: [source('a'), { repoURL: url, ref: 'r' }, source('b')] },
    [{ path: 'a' }, { path: 'b' }],
  ],
  ['a hydrator', { source: source('x'), sourceHydrator: { drySource: source('dry') } }, [{ path: 'dry' }]],
  ['a plugin', { source: source('a', { plugin: {} }) }, [{ obstacle: expect.stringContaining('a plugin') }]],
  [
    'a chart with values in Git',
    {
      sources: [
        { repoURL: 'oci://charts', chart: 'pools', helm: { valueFiles: ['$v/prod/values.yaml'] } },
        { repoURL: url, ref: 'v' },
      ],
    },
    [{ url, path: 'prod/values.yaml', obstacle: expect.stringContaining('Helm chart pools') }],
  ],
])('reads an Application with %s', async (_, spec, folders) => {
  expect((await argo(spec)).folders).toMatchObject(folders);
});

test('tells Applications of one name apart by namespace and by what they list', async () => {
  const lookup = cluster({
    'applications argocd/app': { spec: { source: source('a') }, status: listing('web') },
    'applications team/app': { spec: { source: source('b') }, status: listing('other') },
  });
  expect((await argoOrigin(lookup, 'app', pool())).folders).toMatchObject([{ path: 'a' }]);
  await expect(argoOrigin(lookup, 'team_app', pool())).rejects.toThrow('does not list it');
  await expect(argoOrigin(lookup, 'gone', pool())).rejects.toThrow('Argo CD may run in another');
});

const marks = (controller: string, name: string) => ({
  [`${controller}.toolkit.fluxcd.io/name`]: name,
  [`${controller}.toolkit.fluxcd.io/namespace`]: 'flux',
});
const flux = (ref: JsonObject, more: JsonObject = {}, object = pool(marks('kustomize', 'pools'))) =>
  fluxOrigin(
    cluster({
      'kustomizations flux/pools': {
        spec: { path: './prod', sourceRef: { kind: 'GitRepository', name: 'repo', namespace: 'sources' } },
        ...more,
      },
      'gitrepositories sources/repo': { spec: { url, ref } },
      'helmreleases flux/chart': {
        kind: 'HelmRelease',
        metadata: { name: 'chart', labels: marks('kustomize', 'pools') },
      },
    }),
    object,
  );

test.each<[JsonObject, object]>([
  [{}, { url, path: './prod', branch: 'master' }],
  [{ branch: 'main', name: 'refs/heads/live' }, { branch: 'live' }],
  [{ branch: 'main', tag: 'v1' }, { obstacle: expect.stringContaining('pinned to the tag v1') }],
])('reads a GitRepository at %j', async (ref, folder) => {
  expect((await flux(ref)).folders).toMatchObject([folder]);
});

test("holds a Kustomization to its inventory, and follows a chart's object to its release", async () => {
  const inventory = (id: string) => ({ status: { inventory: { entries: [{ id }] } } });
  expect((await flux({}, inventory('_web_karpenter.sh_NodePool'))).folders).toHaveLength(1);
  await expect(flux({}, inventory('_other_karpenter.sh_NodePool'))).rejects.toThrow('inventory');
  await expect(flux({}, { spec: { sourceRef: { kind: 'Bucket', name: 'b' } } })).rejects.toThrow(
    'has no branch',
  );
  expect(await flux({}, {}, pool(marks('helm', 'chart')))).toMatchObject({
    folders: [{ path: './prod' }],
    manifest: { kind: 'HelmRelease' },
    obstacle: expect.stringContaining('values of the HelmRelease chart'),
  });
});
