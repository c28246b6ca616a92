import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { loadConfig } from '#server/base/config/load.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { PUBLISHED_CRDS, startKubeServer, type KubeServer } from './kube/server.ts';

const pathOf = (file: string) => resolve(import.meta.dirname, '../deploy', file);
const read = (file: string) => readFileSync(pathOf(file), 'utf8');
const manifests = parse(read('kustomization.yaml')).resources.flatMap((file: string) =>
  parseAllDocuments(read(file)).map((document) => document.toJS()),
);
const ofKind = (wanted: string) => manifests.find(({ kind }) => kind === wanted);

function collectionOf({ apiVersion, kind, metadata: { namespace } }) {
  const within = namespace ? `/namespaces/${namespace}` : '';
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${within}/${kind.toLowerCase()}s`;
}

let kube: KubeServer;
const create = (manifest, query = '') =>
  kube.call('POST', `${collectionOf(manifest)}?fieldValidation=Strict${query}`, manifest);

beforeAll(async () => {
  kube = await startKubeServer();
  await create(ofKind('Namespace'));
});
afterAll(() => kube.stop());

test.each(manifests.filter(({ kind }) => kind !== 'Namespace'))(
  'the $kind passes a strict dry run',
  async (manifest) => {
    expect(await create(manifest, '&dryRun=All')).toMatchObject({ kind: manifest.kind });
  },
);

test('the pod is admitted under the restricted security standard, which refuses a looser one', async () => {
  const { spec } = ofKind('Deployment').spec.template;
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'gateway', namespace: 'fleetform' }, spec };
  expect(await create(pod, '&dryRun=All')).toMatchObject({ kind: 'Pod' });
  await expect(create({ ...pod, spec: { ...spec, securityContext: {} } }, '&dryRun=All')).rejects.toThrow(
    /restricted/,
  );
});

test('the configuration is valid', () => {
  vi.stubEnv('OIDC_CLIENT_SECRET', 'secret').stubEnv('DATABASE_URL', 'postgres://database.invalid/fleetform');
  expect(loadConfig(pathOf('fleetform.yaml')).auth.mode).toBe('oidc');
  vi.unstubAllEnvs();
});

test('the service account can do all that the gateway does, and cannot read Secrets', async () => {
  for (const kind of ['ServiceAccount', 'ClusterRole', 'ClusterRoleBinding']) await create(ofKind(kind));
  const { token } = (
    await kube.call('POST', `${collectionOf(ofKind('ServiceAccount'))}/fleetform/token`, { spec: {} })
  ).status;
  const statusOf = async (path: string) => (await kube.request('GET', path, undefined, token)).status;
  await expect.poll(() => statusOf('/api/v1/nodes'), { timeout: 30_000 }).toBe(200);
  for (const path of ['secrets', 'configmaps', 'namespaces/default/pods/any/log'])
    expect(await statusOf(`/api/v1/${path}`)).toBe(403);

  const connections = [
    { id: 'cluster', provider: 'kubernetes', kubeconfig: kube.kubeconfig('gateway', { token }) },
  ];
  const { request } = await gatewayForTest({ config: { connections } });
  const summary = async () => (await request('GET', '/api/v1/connections')).body.items[0];
  await expect.poll(async () => (await summary()).health, { timeout: 30_000 }).toMatchObject({ state: 'ok' });
  const { kinds } = await summary();
  expect(kinds).toHaveLength(PUBLISHED_CRDS.length);
  for (const { id, parentTitle } of kinds) {
    const described = await request(
      'GET',
      `/api/v1/kinds/cluster/${id}?parent=${parentTitle ? 'default' : '-'}`,
    );
    expect([id, described.body.denied]).toEqual([id, {}]);
  }

  const place = '/api/v1/resources/cluster/nodepools.karpenter.sh/-';
  const nodeClassRef = { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'default' };
  const spec = { template: { spec: { nodeClassRef, requirements: [] } } };
  const draft = { apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'general' }, spec };
  const created = await request('POST', place, { body: { draft } });
  expect(created).toMatchObject({ status: 201 });
  const base = created.body.document;
  const body = { base, draft: { ...base, spec: { ...base.spec, weight: 5 } } };
  expect(await request('PUT', `${place}/general`, { body })).toMatchObject({ status: 200 });
  expect((await request('GET', `${place}/general/nodes`)).body).toEqual({ items: [] });
  expect(await request('DELETE', `${place}/general`)).toMatchObject({ status: 204 });
});
