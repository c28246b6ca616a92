import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { loadConfig } from '#server/base/config/load.ts';
import { checkedByDoctor } from '#server/testing/doctor.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { PUBLISHED_CRDS, startKubeServer, type KubeServer } from './kube/server.ts';
import { CHART, configIn, helm } from './helm.ts';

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

const nodeClassRef = { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'default' };
const POOL = {
  apiVersion: 'karpenter.sh/v1',
  kind: 'NodePool',
  metadata: { name: 'general' },
  spec: { template: { spec: { nodeClassRef, requirements: [] } } },
};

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

test('the chart installs, upgrades to several replicas that only read, rolls back and uninstalls', async () => {
  const namespace = 'charted';
  await create({ ...ofKind('Namespace'), metadata: { ...ofKind('Namespace').metadata, name: namespace } });
  const run = (args: string[], values?: object) =>
    helm([...args, '--namespace', namespace], { values, kubeconfig: kube.kubeconfigs.admin });
  const at = (apiVersion: string, plural: string) =>
    `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/namespaces/${namespace}/${plural}/console-fleetform`;
  const paths = {
    deployment: at('apps/v1', 'deployments'),
    service: at('v1', 'services'),
    config: at('v1', 'configmaps'),
    account: at('v1', 'serviceaccounts'),
    role: `/apis/rbac.authorization.k8s.io/v1/clusterroles/${namespace}:console-fleetform`,
    binding: `/apis/rbac.authorization.k8s.io/v1/clusterrolebindings/${namespace}:console-fleetform`,
    claim: at('v1', 'persistentvolumeclaims'),
    budget: at('policy/v1', 'poddisruptionbudgets'),
    ingress: at('networking.k8s.io/v1', 'ingresses'),
  };
  async function present() {
    const found = await Promise.all(Object.values(paths).map((path) => kube.request('GET', path)));
    return Object.keys(paths).filter((_, index) => found[index].status === 200);
  }
  async function admittedDeployment() {
    const { spec } = await kube.call('GET', paths.deployment);
    const pod = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'gateway', namespace },
      spec: spec.template.spec,
    };
    const [container] = (await create(pod, '&dryRun=All')).spec.containers;
    expect(container.securityContext.readOnlyRootFilesystem).toBe(true);
    for (const probe of ['startupProbe', 'readinessProbe', 'livenessProbe'])
      expect(container[probe].httpGet).toMatchObject({ path: '/healthz', port: container.ports[0].name });
    expect(spec.template.metadata.labels).toMatchObject(
      (await kube.call('GET', paths.service)).spec.selector,
    );
    return spec;
  }
  const always = ['deployment', 'service', 'config', 'account', 'role', 'binding'];

  expect(await run(['install', 'console', CHART])).toContain('gives it: FLEETFORM_SECRET');
  expect(await present()).toEqual([...always, 'claim']);
  const single = await admittedDeployment();
  expect(single).toMatchObject({ replicas: 1, strategy: { type: 'Recreate' } });

  // No kubelet mounts the account's token here, so a kubeconfig carries it.
  const { token } = (await kube.call('POST', `${paths.account}/token`, { spec: {} })).status;
  const pools = '/apis/karpenter.sh/v1/nodepools';
  const tryToCreate = async () => (await kube.request('POST', `${pools}?dryRun=All`, POOL, token)).status;
  await expect.poll(tryToCreate, { timeout: 30_000 }).toBe(201);
  const configMap = await kube.call('GET', paths.config);
  expect(configIn(configMap, { FLEETFORM_SECRET: 's'.repeat(32) }).auth.mode).toBe('token');
  const [{ inCluster, ...connection }] = parse(configMap.data['fleetform.yaml']).connections;
  expect(inCluster).toBe(true);
  const connections = [{ ...connection, kubeconfig: kube.kubeconfig('charted', { token }) }];
  const { request } = await gatewayForTest({ config: { connections } });
  const health = async () => (await request('GET', '/api/v1/connections')).body.items[0].health;
  await expect.poll(health, { timeout: 30_000 }).toMatchObject({ state: 'ok' });

  await run(['upgrade', 'console', CHART], {
    replicas: 3,
    cluster: { access: 'read' },
    config: { database: '${DATABASE_URL}', publicUrl: 'https://example.com/fleets' },
    env: [{ name: 'DATABASE_URL', valueFrom: { secretKeyRef: { name: 'postgres', key: 'uri' } } }],
    ingress: { enabled: true, className: 'nginx', tlsSecret: 'tls' },
    nodeSelector: { pool: 'system' },
    extraVolumes: [{ name: 'kubeconfigs', secret: { secretName: 'kubeconfigs' } }],
    extraVolumeMounts: [{ name: 'kubeconfigs', mountPath: '/etc/kubeconfigs' }],
  });
  expect(await present()).toEqual([...always, 'claim', 'budget', 'ingress']);
  const several = await admittedDeployment();
  expect(several).toMatchObject({ replicas: 3, strategy: { type: 'RollingUpdate' } });
  expect(JSON.stringify(several)).not.toContain('persistentVolumeClaim');
  expect(several.template.metadata.annotations).not.toEqual(single.template.metadata.annotations);
  await expect.poll(tryToCreate, { timeout: 30_000 }).toBe(403);
  expect((await kube.request('GET', pools, undefined, token)).status).toBe(200);

  await run(['rollback', 'console', '1']);
  expect(await admittedDeployment()).toEqual(single);

  await run(['uninstall', 'console']);
  expect(await present()).toEqual(['claim']);
  expect((await kube.call('GET', paths.claim)).metadata.deletionTimestamp).toBeUndefined();
}, 120_000);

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
  const created = await request('POST', place, { body: { draft: POOL } });
  expect(created).toMatchObject({ status: 201 });
  const base = created.body.document;
  const body = { base, draft: { ...base, spec: { ...base.spec, weight: 5 } } };
  expect(await request('PUT', `${place}/general`, { body })).toMatchObject({ status: 200 });
  expect((await request('GET', `${place}/general/nodes`)).body).toEqual({ items: [] });
  expect(await request('DELETE', `${place}/general`)).toMatchObject({ status: 204 });
});

test('doctor passes the shipped role, names what a narrower account lacks, and stores nothing', async () => {
  async function account(name: string, rules: object[], namespace?: string) {
    await kube.call('POST', '/api/v1/namespaces/default/serviceaccounts', { metadata: { name } });
    await kube.grant(`system:serviceaccount:default:${name}`, rules, namespace);
    const { status } = await kube.call('POST', `/api/v1/namespaces/default/serviceaccounts/${name}/token`, {
      spec: {},
    });
    return { id: name, provider: 'kubernetes', kubeconfig: kube.kubeconfig(name, { token: status.token }) };
  }
  const POOLS = '/apis/karpenter.sh/v1/nodepools';
  const nodeClassRef = { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'default' };
  await kube.call('POST', POOLS, {
    apiVersion: 'karpenter.sh/v1',
    kind: 'NodePool',
    metadata: { name: 'examined' },
    spec: { template: { spec: { nodeClassRef, requirements: [] } } },
  });
  const { rules } = ofKind('ClusterRole');
  const shipped = await account('shipped', rules);
  const narrow = await account('narrow', [
    { apiGroups: ['karpenter.sh'], resources: ['nodepools'], verbs: ['get', 'list'] },
  ]);
  const local = await account('local', rules, 'default');
  const refused = { ...shipped, id: 'refused', kubeconfig: kube.kubeconfig('refused', { token: 'revoked' }) };
  const untrusted = { id: 'untrusted', provider: 'kubernetes', url: kube.url, credentials: { token: 'any' } };
  const writesServed = async () =>
    (await kube.call('GET', '/metrics'))
      .split('\n')
      .filter((line) => /^apiserver_request_total.*verb="(POST|PUT|PATCH|APPLY|DELETE)/.test(line))
      // The server writes leases and the like by itself.
      .filter((line) =>
        rules.flatMap(({ resources }) => resources).some((name) => line.includes(`,resource="${name}"`)),
      );
  const before = await writesServed();

  const connections = [
    shipped,
    narrow,
    local,
    { ...local, id: 'confined', namespaces: ['default'] },
    refused,
    untrusted,
  ];
  const [all, few, some, confined, unknown, unverified] = await checkedByDoctor({ connections });
  expect(all.filter((line) => !line.startsWith('ok'))).toEqual([
    expect.stringMatching(/^not-checked Other schemas/),
  ]);
  expect(all).toContain('ok nodepools: 1 read; it fits the schema.');
  expect(all).toContain('ok Permissions: All 47 that Fleetform uses here are granted.');

  expect(few).toContain('ok Permissions: 2 of the 47 that Fleetform uses here are granted.');
  for (const line of [
    /^failed ec2nodeclasses: Cannot be listed. The cluster's RBAC/,
    /^failed Missing permission: \[list ec2nodeclasses.karpenter.k8s.aws;.*not shown/,
    /^warning Missing permission: \[create, patch, delete nodepools.karpenter.sh;/,
    /^warning Missing permission: \[list pods\] A review does not check workloads/,
    /^warning Missing permission: \[list nodes\] Pools show no nodes/,
    /^warning Missing permission: \[list poddisruptionbudgets.policy\]/,
    /^warning Nodes: nodepools will show no nodes and no cost. The cluster's RBAC/,
  ])
    expect(few).toContainEqual(expect.stringMatching(line));
  expect(some).toContainEqual(
    expect.stringMatching(/^warning Limited permission: \[list ionoscloudclusters/),
  );
  expect(some.join()).toContain('[list pods]');
  expect(confined.join()).not.toMatch(/\[list pods|ionoscloudclusters\.infra/);
  expect(unknown).toEqual([
    expect.stringMatching(/^failed Connection: The credentials were refused \(401\)/),
  ]);
  expect(unverified).toEqual([expect.stringMatching(/^failed Connection: TLS failed: .* trusted authority/)]);

  expect(before.join()).toContain('resource="nodepools"');
  expect(await writesServed()).toEqual(before);
  await kube.call('DELETE', `${POOLS}/examined`);
});
