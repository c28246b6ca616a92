import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { schemaAt } from '#core/schema/resolve.ts';
import { connectToSandbox } from '#providers/kit/imitation.ts';
import { createApi } from '#providers/kubernetes/client/api.ts';
import { inClusterContext } from '#providers/kubernetes/client/kubeconfig.ts';
import { contextTransport } from '#providers/kubernetes/client/transport.ts';
import { kubernetes } from '#providers/kubernetes/index.ts';
import {
  CLASSES,
  CONFIGURATIONS,
  edited,
  IONOS_CLUSTERS,
  kindOf,
  POOLS,
  prepareEdit,
  WARM_POOLS,
} from '#providers/kubernetes/testing/adapter.ts';
import type { Connection } from '#providers/provider.ts';
import { CRDS, MORE_CRDS, PUBLISHED_CRDS, startKubeServer, type KubeServer } from './server.ts';

const PATIENCE_MS = 40_000;
const POOL_PATH = '/apis/karpenter.sh/v1/nodepools';

let kube: KubeServer;
const opened: Connection[] = [];

beforeAll(async () => {
  kube = await startKubeServer({ crds: [...PUBLISHED_CRDS, ...MORE_CRDS] });
  for (const name of ['ci', 'clusters', 'payments'])
    await kube.call('POST', '/api/v1/namespaces', { metadata: { name } });
});
afterEach(() => opened.splice(0).forEach((connection) => connection.close!()));
afterAll(() => kube?.stop());

function connect(kubeconfig = kube.kubeconfigs.admin, more = {}) {
  opened.push(kubernetes.connect({ kubeconfig, ...more }, { directory: '.' }));
  return opened.at(-1)!;
}

const sandboxDocument = async (id: string, parent: string, name: string) =>
  (await (await kindOf(connectToSandbox(kubernetes), id)).read(parent, name)).document;

/** Creates a copy of one of the sandbox's resources on the real server. */
async function copy(id: string, from: string, name: string, parent = '-') {
  const kind = await kindOf(connect(), id);
  const document = edited(await sandboxDocument(id, parent, from), { '/metadata/name': name });
  await (await kind.prepareCreate(parent, document, {})).send();
  return { kind, current: await kind.read(parent, name) };
}

function widgetCrd(group: string, versions = ['v1']) {
  const schema = {
    openAPIV3Schema: {
      type: 'object',
      properties: { spec: { type: 'object', properties: { size: { type: 'integer' } } } },
    },
  };
  return {
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { plural: 'widgets', kind: 'Widget' },
      versions: versions.map((name, index) => ({ name, served: true, storage: index === 0, schema })),
    },
  };
}

describe('as an administrator', () => {
  it("creates, reads back and deletes each of the sandbox's resources", async () => {
    const connection = connect();
    for (const imitated of await connectToSandbox(kubernetes).kinds()) {
      if (imitated.summary.id === WARM_POOLS) continue;
      const kind = await kindOf(connection, imitated.summary.id);
      for (const { parent, name, document } of await imitated.listAll!()) {
        const creation = await kind.prepareCreate(parent, document, {});
        expect(await creation.rehearse!(), name).toEqual([]);
        expect(await creation.send()).toEqual({ id: name });
        const stored = await kind.read(parent, name);
        expect(stored.document).toMatchObject(document);
        const deletion = await kind.prepareDelete(stored, {});
        expect(await deletion.rehearse!()).toEqual([]);
        expect(await deletion.send()).toEqual({ pending: false });
      }
      expect(await kind.listAll!()).toEqual([]);
    }
  });

  it('changes only what was edited, and spares what it does not show', async () => {
    const { kind } = await copy(POOLS, 'general', 'edited');
    const hidden = { 'kubectl.kubernetes.io/last-applied-configuration': '{"spec":{}}' };
    const metadata = { annotations: { ...hidden, note: 'x' }, finalizers: ['example.com/drain'] };
    const before = await kube.call('PATCH', `${POOL_PATH}/edited`, { metadata });
    const edits = { '/spec/weight': undefined, '/spec/limits/cpu': 0, '/metadata/annotations': undefined };
    const update = await prepareEdit(kind, await kind.read('-', 'edited'), edits);
    expect(await update.rehearse!()).toEqual([]);
    expect(await kube.call('GET', `${POOL_PATH}/edited`)).toEqual(before);
    await update.send();
    const after = await kube.call('GET', `${POOL_PATH}/edited`);
    expect(after.spec).toEqual(edited(before, edits).spec);
    expect(after.metadata).toMatchObject({ finalizers: metadata.finalizers });
    expect(after.metadata.annotations).toEqual(hidden);

    expect(await (await kind.prepareDelete(await kind.read('-', 'edited'), {})).send()).toEqual({
      pending: true,
    });
    expect((await kind.read('-', 'edited')).status.state).toBe('deleting');
  });

  it('shows columns and conditions, and writes nothing over a newer version', async () => {
    const { kind, current } = await copy(POOLS, 'general', 'moving');
    const ready = {
      type: 'Ready',
      status: 'False',
      reason: 'NoClass',
      message: 'No class.',
      lastTransitionTime: '2026-01-01T00:00:00Z',
    };
    await kube.call('PATCH', `${POOL_PATH}/moving/status`, { status: { nodes: 3, conditions: [ready] } });
    const update = await prepareEdit(kind, current, { '/spec/weight': 7 });
    expect(await update.rehearse!()).toEqual([]);
    await expect(update.send()).rejects.toMatchObject({ failure: 'stale' });
    await expect((await kind.prepareDelete(current, {})).send()).rejects.toMatchObject({ failure: 'stale' });

    const now = await kind.read('-', 'moving');
    expect(now.document).toEqual(current.document);
    expect(now.status).toMatchObject({
      state: 'failing',
      message: 'No class.',
      details: { nodes: 3 },
      conditions: [{ reason: 'NoClass' }],
    });
    expect(now.facts).toContainEqual({ label: 'Node class', value: 'standard' });
  });

  it.each([
    [POOLS, 'general', '/spec/weight', 101, 'less than or equal to 100'],
    [POOLS, 'general', '/spec/template/metadata/labels/example.com~1team', 'not valid!', 'Should match'],
    [POOLS, 'general', '/spec/template/spec/requirements/1/key', 'kubernetes.io/hostname', 'is restricted'],
    [POOLS, 'general', '/spec/template/spec/requirements/0/operator', 'Near', 'Supported values'],
    [CLASSES, 'standard', '/spec/colour', 'red', 'no such field'],
    [CONFIGURATIONS, 'analytics', '/spec/forProvider/subnets', undefined, 'Required'],
    [IONOS_CLUSTERS, 'billing-berlin', '/spec/location', 'de/fra', 'immutable'],
  ])('puts the cause on its field: %s %s %s', async (id, from, path, value, said) => {
    const name = `refused-${path.replaceAll(/[^a-z]/g, '')}`;
    const { kind, current } = await copy(id, from, name, id === IONOS_CLUSTERS ? 'clusters' : '-');
    const update = await prepareEdit(kind, current, { [path]: value });
    const issues = [{ path, message: expect.stringContaining(said), severity: 'error' }];
    expect(await update.rehearse!()).toEqual(issues);
    await expect(update.send()).rejects.toMatchObject({
      issues,
      message: expect.not.stringContaining('somaxconn'),
    });
  });

  it('refuses a name that is taken, at the name', async () => {
    const { kind, current } = await copy(POOLS, 'general', 'taken');
    const creation = await kind.prepareCreate('-', current.document, {});
    expect(await creation.rehearse!()).toMatchObject([{ path: '/metadata/name' }]);
  });

  it("finds a class's nodes by their pool's label", async () => {
    const { kind, current } = await copy(CLASSES, 'gpu', 'gpu');
    await copy(POOLS, 'inference', 'inference');
    for (const pool of ['inference', 'other']) {
      await kube.call('POST', '/api/v1/nodes', {
        metadata: { name: `of-${pool}`, labels: { 'karpenter.sh/nodepool': pool } },
      });
    }
    expect((await kind.nodes!(current)).items.map(({ name }) => name)).toEqual(['of-inference']);
  });
});

describe('any CRD', () => {
  it('tells apart two groups with one kind name, and takes the preferred version', async () => {
    await kube.install(widgetCrd('a.example.com', ['v1beta1', 'v2']), widgetCrd('b.example.com'));
    const connection = connect(undefined, { kinds: ['widgets.a.example.com', 'widgets.b.example.com'] });
    const kind = await kindOf(connection, 'widgets.a.example.com');
    expect(kind.summary).toMatchObject({ title: 'Widget (a.example.com)', parentTitle: 'Namespace' });
    expect((await kind.describe('ci')).blank).toEqual({
      apiVersion: 'a.example.com/v2',
      kind: 'Widget',
      metadata: { namespace: 'ci' },
      spec: {},
    });
  });

  it('is listed across pages and watched, also through a change of the CRD', async () => {
    const crd = widgetCrd('c.example.com');
    await kube.install(crd);
    const path = '/apis/c.example.com/v1/namespaces/ci/widgets';
    const create = (name: string) =>
      kube.call('POST', path, {
        apiVersion: 'c.example.com/v1',
        kind: 'Widget',
        metadata: { name },
        spec: { size: 5 },
      });
    for (let index = 0; index < 260; index += 1) await create(`w${index}`);
    const kind = await kindOf(connect(undefined, { kinds: [crd.metadata.name] }), crd.metadata.name);
    expect(schemaAt((await kind.describe()).schema, '/spec/size')).toEqual({ type: 'integer' });

    let seen = [];
    kind.watch!(async () => (seen = await kind.listAll!().catch(() => seen)));
    await vi.waitFor(() => expect(seen).toHaveLength(260), PATIENCE_MS);
    await kube.call('DELETE', `${path}/w0`);
    await vi.waitFor(() => expect(seen).toHaveLength(259), PATIENCE_MS);

    const [version] = structuredClone(crd.spec.versions);
    version.schema.openAPIV3Schema.properties.spec.properties.size.maximum = 9;
    version.additionalPrinterColumns = [{ name: 'Size', type: 'integer', jsonPath: '.spec.size' }];
    await kube.call('PATCH', `${CRDS}/${crd.metadata.name}`, { spec: { versions: [version] } });
    await vi.waitFor(() => expect(seen[0].facts).toEqual([{ label: 'Size', value: 5 }]), PATIENCE_MS);
    await vi.waitFor(
      async () => expect(schemaAt((await kind.describe()).schema, '/spec/size')!.maximum).toBe(9),
      PATIENCE_MS,
    );
    for (const name of ['x1', 'x2']) await create(name);
    await vi.waitFor(
      () => expect(seen.at(-1)).toMatchObject({ name: 'x2', facts: [{ value: 5 }] }),
      PATIENCE_MS,
    );
  });
});

describe('with fewer rights', () => {
  it('a viewer gets the whole form, and the reason for each write that it cannot make', async () => {
    await copy(POOLS, 'general', 'viewed');
    const kind = await kindOf(connect(kube.kubeconfigs.viewer), POOLS);
    const { schema, denied } = await kind.describe('-');
    expect(schemaAt(schema, '/spec')!['x-kubernetes-validations']).toHaveLength(3);
    expect(denied).toEqual({ create: "The connection's account may not create nodepools.karpenter.sh." });
    const current = await kind.read('-', 'viewed');
    expect(Object.keys(current.denied!)).toEqual(['update', 'delete']);
    await expect((await prepareEdit(kind, current, { '/spec/weight': 1 })).send()).rejects.toMatchObject({
      failure: 'forbidden',
    });
  });

  it('an account bound to one namespace and one name sees and edits just that', async () => {
    await copy(IONOS_CLUSTERS, 'billing-paris', 'mine', 'clusters');
    const rule = { apiGroups: ['infrastructure.cluster.x-k8s.io'], resources: ['ionoscloudclusters'] };
    await kube.grant(
      'team',
      [
        { ...rule, verbs: ['get', 'list'] },
        { ...rule, verbs: ['patch'], resourceNames: ['mine'] },
      ],
      'clusters',
    );
    const connection = connect(kube.kubeconfig('team', { token: kube.tokens.admin, as: 'team' }, 'clusters'));
    const kind = await kindOf(connection, IONOS_CLUSTERS);
    expect(await kind.parents()).toEqual([{ id: 'clusters', name: 'clusters' }]);
    await vi.waitFor(
      async () => expect((await kind.listAll!()).map(({ name }) => name)).toContain('mine'),
      PATIENCE_MS,
    );
    expect(Object.keys((await kind.read('clusters', 'mine')).denied!)).toEqual(['delete']);

    const pools = await kindOf(connection, POOLS);
    await expect(pools.listAll!()).rejects.toThrow('User "team" cannot list resource "nodepools"');
    expect(await pools.nodes!({ name: 'a', document: {} })).toMatchObject({
      unavailable: expect.stringContaining('cannot list resource "nodes"'),
    });
  });
});

describe('credentials', () => {
  const certificate = () => kube.authority.issue('client', '/CN=viewer', 'extendedKeyUsage=clientAuth');
  const kindsAs = async (user: object) => (await connect(kube.kubeconfig('user', user)).kinds()).length;
  const plugin = (status: string) => ({
    exec: {
      apiVersion: 'client.authentication.k8s.io/v1',
      command: process.execPath,
      args: [
        '-e',
        `JSON.parse(process.env.KUBERNETES_EXEC_INFO); console.log(JSON.stringify({ status: ${status} }))`,
      ],
    },
  });

  it('a client certificate at a relative path', async () => {
    const { certificateFile, keyFile } = certificate();
    expect(
      await kindsAs({ 'client-certificate': basename(certificateFile), 'client-key': basename(keyFile) }),
    ).toBe(8);
  });

  it('a plugin that gives a certificate', async () => {
    const [clientCertificateData, clientKeyData] = Object.values(certificate()).map((file) =>
      readFileSync(file, 'utf8'),
    );
    expect(await kindsAs(plugin(JSON.stringify({ clientCertificateData, clientKeyData })))).toBe(8);
  });

  it('a plugin, run again only when its token is refused', async () => {
    const runs = JSON.stringify(join(kube.directory, 'runs'));
    const token = `(fs.appendFileSync(${runs}, 'x'), fs.readFileSync(${runs}).length > 1 ? '${kube.tokens.viewer}' : 'revoked')`;
    expect(await kindsAs(plugin(`{ token: ${token} }`))).toBe(8);
    expect(readFileSync(JSON.parse(runs), 'utf8')).toBe('xx');
  });

  it('an expired token', async () => {
    await expect(kindsAs({ token: 'expired' })).rejects.toMatchObject({
      failure: 'unauthenticated',
      message: expect.stringContaining('expired'),
    });
  });

  it('impersonated groups', async () => {
    const user = { token: kube.tokens.admin, as: 'nobody', 'as-groups': ['auditors', 'system:masters'] };
    const kind = await kindOf(connect(kube.kubeconfig('user', user)), POOLS);
    expect((await kind.describe('-')).denied).toEqual({});
  });

  it("a pod's mounted service account", async () => {
    writeFileSync(join(kube.directory, 'token'), `${kube.tokens.viewer}\n`);
    const { hostname, port } = new URL(kube.url);
    const environment = { KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port };
    const transport = contextTransport(() => inClusterContext(environment, kube.directory));
    expect(await createApi(transport).get(['api', 'v1', 'namespaces', 'default'])).toMatchObject({
      kind: 'Namespace',
    });
    transport.close();
  });

  it('a server that the kubeconfig does not vouch for', async () => {
    const path = kube.kubeconfig('untrusting', { token: 'x' });
    writeFileSync(path, readFileSync(path, 'utf8').replace(/^ *certificate-authority-data:.*\n/m, ''));
    await expect(connect(path).kinds()).rejects.toThrow(/certificate/);
  });
});
