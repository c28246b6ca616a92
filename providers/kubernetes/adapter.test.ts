import { describe, expect, it, vi } from 'vitest';
import { getAt } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { connectToSandbox, memoryStore, sandboxFetch } from '../kit/imitation.ts';
import { kubernetes } from './index.ts';
import { FAULTS } from './sandbox/faults.ts';
import {
  CLASSES,
  CONFIGURATIONS,
  edited,
  IONOS_CLUSTERS,
  kindOf,
  POOLS,
  prepareEdit,
  TEMPLATES,
  WARM_POOLS,
} from './testing/adapter.ts';

async function open(id: string, parent: string, name: string, connection = connectToSandbox(kubernetes)) {
  const kind = await kindOf(connection, id);
  return { kind, current: await kind.read(parent, name) };
}

function connectWith(settings: object) {
  const fetch = sandboxFetch(kubernetes.sandbox, memoryStore(kubernetes.sandbox));
  return kubernetes.connect({ ...kubernetes.sandbox.settings, ...settings }, { fetch, directory: '.' });
}

describe('reading', () => {
  it('starts with resources that their own forms accept', async () => {
    const kinds = await connectToSandbox(kubernetes).kinds();
    expect(kinds).toHaveLength(9);
    for (const kind of kinds) {
      const validate = createValidator((await kind.describe()).schema, celRules);
      const all = await kind.listAll();
      expect(all.length).toBeGreaterThan(0);
      for (const { name, document } of all) {
        const expected =
          name === 'small-disks' ? [{ path: '/spec/forProvider/minDiskSize', severity: 'warning' }] : [];
        expect(validate(document), name).toMatchObject(expected);
      }
    }
  });

  it('leaves out the status, server-owned metadata and the last-applied annotation', async () => {
    const { current } = await open(CLASSES, '-', 'standard');
    expect(Object.keys(current.document)).toEqual(['apiVersion', 'kind', 'metadata', 'spec']);
    expect(current.document.metadata).toEqual({ name: 'standard' });
  });

  it("drops the status's copy of an init script", async () => {
    const { current } = await open(CONFIGURATIONS, '-', 'analytics');
    expect(current.status.details.atProvider).toHaveProperty('minDiskSize', 150);
    expect(JSON.stringify(current.status)).not.toContain(
      getAt(current.document, '/spec/forProvider/initScript'),
    );
  });

  it('says which provisioning request an IONOS cluster waits for', async () => {
    const { current } = await open(IONOS_CLUSTERS, 'clusters', 'billing-paris');
    expect(current.status).toMatchObject({
      state: 'pending',
      message: expect.stringContaining('POST for the cluster (running)'),
    });
  });

  it('counts the nodes of a class through every pool that uses it', async () => {
    const pool = await open(POOLS, '-', 'general');
    expect(await pool.kind.nodes(pool.current)).toMatchObject({ items: { length: 10 }, vcpuLimit: 96 });
    const { kind, current } = await open(CLASSES, '-', 'standard');
    expect((await kind.nodes(current)).items).toHaveLength(14);
    expect(await kind.pace(current, current.document)).toBe('at most 1 at a time in each NodePool');
  });

  it("suggests the cluster's own node classes and zones", async () => {
    const { schema, blank } = await (await kindOf(connectToSandbox(kubernetes), POOLS)).describe('-');
    const ui = (path: string) => schemaAt(schema, `/spec/template/spec/${path}`)['x-ui'];
    expect(ui('nodeClassRef/name').options.map(({ value }) => value)).toEqual([
      'gpu',
      'standard',
      'standard-al2',
    ]);
    expect(ui('requirements').requirements.at(-1).options).toHaveLength(3);
    expect(getAt(blank, '/spec/template/spec/nodeClassRef/kind')).toBe('EC2NodeClass');
  });

  it("keeps an owner's marks off a duplicate", async () => {
    const { kind, current } = await open(TEMPLATES, '-', 'spark-executors');
    const { notCopied } = await kind.describe('-');
    const copy = edited(current.document, Object.fromEntries(notCopied.map((path) => [path, undefined])));
    expect(copy.metadata).toEqual({ name: 'spark-executors', labels: {}, annotations: {} });
  });

  it('keeps to the configured namespaces', async () => {
    const kind = await kindOf(connectWith({ namespaces: ['ci'] }), WARM_POOLS);
    expect(await kind.parents()).toEqual([{ id: 'ci', name: 'ci' }]);
    expect((await kind.listAll()).map(({ name }) => name)).toEqual(['build-runners']);
    await expect(kind.read('payments', 'month-end')).rejects.toMatchObject({ failure: 'not-found' });
    await expect(kind.prepareCreate('default', {}, {})).rejects.toMatchObject({ failure: 'not-found' });
  });

  it('names a configured kind that the cluster lacks', async () => {
    const kind = await kindOf(connectWith({ kinds: ['gadgets.example.com'] }), 'gadgets.example.com');
    await expect(kind.parents()).rejects.toThrow('The cluster does not serve gadgets.example.com');
  });

  it.each(['..', 'general/status', 'a%2Fb'])('finds nothing named %s', async (name) => {
    await expect(open(POOLS, '-', name)).rejects.toMatchObject({ failure: 'not-found' });
  });
});

describe('writing', () => {
  it.each([
    ['a changed field', { '/spec/size': 6 }, { size: 6 }],
    ['a cleared field', { '/spec/maxSize': undefined }, { maxSize: null }],
    ['0 and false', { '/spec/size': 0, '/spec/reuse': false }, { size: 0, reuse: false }],
  ])('sends only %s, with the version', async (_, edits, spec) => {
    const { kind, current } = await open(WARM_POOLS, 'ci', 'build-runners');
    const prepared = await prepareEdit(kind, current, edits);
    expect(prepared.request).toEqual({
      method: 'PATCH',
      url: 'https://kubernetes.sandbox.invalid/apis/capacity.example.com/v1/namespaces/ci/warmpools/build-runners?fieldManager=fleetform&fieldValidation=Strict',
      body: { metadata: { resourceVersion: current.version }, spec },
    });
    await prepared.send();
    expect((await kind.read('ci', 'build-runners')).document).toEqual(edited(current.document, edits));
  });

  it('refuses what a document cannot hold', async () => {
    const { kind, current } = await open(WARM_POOLS, 'ci', 'build-runners');
    const edits = {
      '/apiVersion': 'capacity.example.com/v2',
      '/metadata/namespace': 'default',
      '/metadata/name': 'other',
      '/status': {},
      '/metadata/finalizers': [],
      '/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration': '{}',
    };
    const { issues } = await prepareEdit(kind, current, edits);
    expect(issues.map(({ path }) => path)).toEqual(Object.keys(edits));
  });

  it('reports an unknown field without the object that the server repeats', async () => {
    const { kind, current } = await open(CLASSES, '-', 'standard');
    const error = await (
      await prepareEdit(kind, current, { '/spec/colour': 'red' })
    )
      .send()
      .catch((caught) => caught);
    expect(error.issues).toMatchObject([{ path: '/spec/colour' }]);
    expect(error.message).not.toContain('somaxconn');
  });

  it('warns when a copy would take over the original at CAST AI', async () => {
    const { kind, current } = await open(CONFIGURATIONS, '-', 'analytics');
    const { issues } = await kind.prepareCreate(
      '-',
      edited(current.document, { '/metadata/name': 'copy' }),
      {},
    );
    expect(issues).toMatchObject([{ severity: 'warning', message: expect.stringContaining('takes over') }]);
    expect((await prepareEdit(kind, current, { '/spec/forProvider/minDiskSize': 80 })).issues).toEqual([]);
  });

  it.each([
    [{}, 'is also deleted at CAST AI'],
    [{ '/spec/deletionPolicy': 'Orphan' }, 'stays at CAST AI'],
    [{ '/spec/managementPolicies': ['Observe'] }, 'stays at CAST AI'],
    [
      { '/spec/deletionPolicy': 'Orphan', '/spec/managementPolicies': ['Observe', 'Delete'] },
      'is also deleted',
    ],
  ])('says what deleting does at CAST AI with %j', async (edits, said) => {
    const { kind, current } = await open(CONFIGURATIONS, '-', 'analytics');
    const { effect } = await kind.prepareDelete(
      { ...current, document: edited(current.document, edits) },
      {},
    );
    expect(effect.note).toContain(said);
  });

  it('knows that a new AMI family replaces every node, and a new version only some', async () => {
    const { kind, current } = await open(CLASSES, '-', 'standard');
    const effectOf = async (alias: string) =>
      (await prepareEdit(kind, current, { '/spec/amiSelectorTerms/0/alias': alias })).effect;
    expect(await effectOf('bottlerocket@latest')).toMatchObject({ impact: 'replaces-nodes' });
    expect(await effectOf('al2023@latest')).toBeUndefined();
  });

  it('shows a deleted pool as deleting until its controller lets go, and tells a watcher', async () => {
    const connection = connectToSandbox(kubernetes);
    const { kind, current } = await open(POOLS, '-', 'general', connection);
    let names: string[] = [];
    kind.watch(async () => (names = (await kind.listAll()).map(({ name }) => name)));
    await vi.waitFor(() => expect(names).toContain('general'), 20_000);
    expect(await (await kind.prepareDelete(current, {})).send()).toEqual({ pending: true });
    expect((await kind.read('-', 'general')).status.state).toBe('deleting');
    await vi.waitFor(() => expect(names).not.toContain('general'), 20_000);
    connection.close();
  });
});

describe("the sandbox's faults", () => {
  const resize = async (name: string) => {
    const { kind, current } = await open(WARM_POOLS, 'default', name);
    return prepareEdit(kind, current, { '/spec/size': 2 });
  };

  it("gives a webhook's refusal at the rehearsal", async () => {
    expect(await (await resize(FAULTS.refused)).rehearse()).toMatchObject([{ path: '', severity: 'error' }]);
  });

  it('calls a write stale when the status moved first', async () => {
    await expect((await resize(FAULTS.busy)).send()).rejects.toMatchObject({ failure: 'stale' });
  });

  it('does not know the outcome of a write that timed out', async () => {
    await expect((await resize(FAULTS.lostReply)).send()).rejects.toMatchObject({ outcomeUnknown: true });
  });

  it('denies writes in the read-only namespace', async () => {
    const { kind, current } = await open(WARM_POOLS, 'payments', 'month-end');
    expect(current.denied.update).toContain(
      'may not patch warmpools.capacity.example.com in the namespace payments',
    );
    expect((await kind.describe('payments')).denied.create).toContain('may not create');
    expect((await kind.describe('ci')).denied).toEqual({});
  });
});
