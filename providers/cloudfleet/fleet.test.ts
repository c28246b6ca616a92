import { afterEach, describe, expect, test, vi } from 'vitest';
import { omit } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { recordedSandbox } from '../kit/testing/recorded.ts';
import { cloudfleet } from './index.ts';
import { DRILLS, PRODUCTION, STAGING, STILL_CREATING } from './sandbox/seed.ts';

const KEY = '/hetzner/apiKey';

async function opened(parent, id) {
  const { kind, requests, store } = recordedSandbox(cloudfleet);
  const fleets = await kind('fleet');
  const current = await fleets.read(parent, id);
  const prepare = (pointer, value) =>
    fleets.prepareUpdate(current, setAt(current.document, pointer, value), {});
  const save = async (pointer, value) => {
    await (await prepare(pointer, value)).send();
    return requests.at(-1);
  };
  return { fleets, current, prepare, save, store, reread: () => fleets.read(parent, id) };
}

afterEach(() => vi.useRealTimers());

describe('reading', () => {
  test('a fleet has no read-only fields and no trace of its key', async () => {
    const { current } = await opened(STAGING, 'load-tests');
    expect(current.document).toEqual({
      id: 'load-tests',
      limits: { cpu: 0 },
      hetzner: { enabled: true },
      constraints: {
        'cfke.io/instance-family': ['ccx'],
        'kubernetes.io/arch': ['amd64'],
        'karpenter.sh/capacity-type': ['on-demand', 'spot'],
      },
      scalingProfile: 'conservative',
    });
    expect(current.unreturned).toEqual([KEY]);
    expect(current.facts).toContainEqual({ label: 'CPU limit', value: 0, unit: 'vCPU' });
    expect(current.notices).toMatchObject([{ title: 'This fleet starts no nodes' }]);
  });

  test('a fleet that is not ready says why', async () => {
    const { current } = await opened(STAGING, 'us-preview');
    expect(current.status).toMatchObject({ state: 'failing', message: expect.stringContaining('role') });
    expect(current.unreturned).toEqual([]);
  });

  test("nodes are the fleet's own, beside its limit", async () => {
    const { fleets, current } = await opened(PRODUCTION, 'general');
    const { items, vcpuLimit } = await fleets.nodes(current);
    expect([items.length, vcpuLimit]).toEqual([12, 128]);
    expect(items.at(-1)).toMatchObject({
      type: 'm7g.xlarge',
      lifecycle: 'spot',
      vcpus: 4,
      zone: 'eu-central-1b',
    });
  });
});

describe('updating', () => {
  test('one changed field sends the whole fleet, without its name or key', async () => {
    const { save, reread } = await opened(PRODUCTION, 'databases');
    expect(await save('/limits/cpu', 48)).toEqual({
      method: 'PUT',
      url: `https://api.cloudfleet.invalid/v1/clusters/${PRODUCTION}/fleets/databases`,
      body: {
        limits: { cpu: 48 },
        hetzner: { enabled: true },
        constraints: {
          'topology.kubernetes.io/region': ['fsn1'],
          'cfke.io/instance-family': ['ccx'],
          'kubernetes.io/arch': ['amd64'],
          'karpenter.sh/capacity-type': ['on-demand'],
        },
        scalingProfile: 'conservative',
        taints: [{ key: 'example.com/dedicated', value: 'databases', effect: 'NoSchedule' }],
      },
    });
    expect((await reread()).unreturned).toEqual([KEY]);
  });

  test.each([
    ['a cleared field is left out', '/limits', undefined],
    ['0 is sent', '/limits/cpu', 0],
    ['false is sent', '/aws/enabled', false],
  ])('%s', async (_, pointer, value) => {
    const { current, save, reread } = await opened(PRODUCTION, 'general');
    const expected = setAt(current.document, pointer, value);
    expect((await save(pointer, value)).body).toEqual(omit(expected, ['id']));
    expect((await reread()).document).toEqual(expected);
  });

  test('fields and values newer than ours survive', async () => {
    const { save, reread } = await opened(DRILLS, 'newer-api');
    await save('/limits/cpu', 8);
    expect((await reread()).document).toMatchObject({
      limits: { cpu: 8, memory: 64 },
      constraints: { 'cfke.io/instance-family': ['m7i', 'm8i'] },
      disruption: { maxUnavailable: '10%' },
    });
  });

  test('a typed key is sent, and the sandbox does not keep it', async () => {
    const { save, store } = await opened(PRODUCTION, 'general');
    expect((await save(KEY, 'typed-by-the-user')).body.hetzner).toEqual({
      enabled: true,
      apiKey: 'typed-by-the-user',
    });
    expect(JSON.stringify(store.state())).not.toContain('typed-by-the-user');
  });

  test.each([null, '****'])(
    'a key of %j is refused, since Cloudfleet would keep the old one',
    async (key) => {
      const { prepare } = await opened(PRODUCTION, 'general');
      expect((await prepare(KEY, key)).issues).toMatchObject([{ path: KEY, severity: 'error' }]);
    },
  );

  test('turning Hetzner off warns that its key may go', async () => {
    const { prepare } = await opened(PRODUCTION, 'general');
    expect((await prepare('/hetzner/enabled', false)).issues).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('discard its stored API key') },
    ]);
    expect((await prepare('/limits/cpu', 8)).issues).toEqual([]);
  });

  test('a key can be cleared along with turning Hetzner off, and null is not sent', async () => {
    const { save, reread } = await opened(PRODUCTION, 'general');
    expect((await save('/hetzner', { enabled: false, apiKey: null })).body.hetzner).toEqual({
      enabled: false,
    });
    expect((await reread()).unreturned).toEqual([]);
  });

  test.each([
    [DRILLS, 'refuses-limit', '/limits/cpu', 65, '/limits/cpu'],
    [DRILLS, 'echoes-key', KEY, 'a-wrong-key', KEY],
    [PRODUCTION, 'batch', '/hetzner/enabled', true, KEY],
    [PRODUCTION, 'batch', '/constraints/kubernetes.io~1arch', [], '/constraints/kubernetes.io~1arch'],
    [PRODUCTION, 'batch', '/taints/0/key', 'cfke.io/x', '/taints/0/key'],
    [PRODUCTION, 'databases', '/hetzner', undefined, ''],
  ])('a refusal lands at its field (%#)', async (parent, id, pointer, value, path) => {
    const { save } = await opened(parent, id);
    await expect(save(pointer, value)).rejects.toMatchObject({ failure: 'invalid', issues: [{ path }] });
  });

  test.each([
    ['failing-save', 16],
    ['lost-reply', 20],
  ])('after %s only a read tells what happened', async (id, cpu) => {
    const { save, reread } = await opened(DRILLS, id);
    await expect(save('/limits/cpu', 20)).rejects.toMatchObject({ outcomeUnknown: true });
    expect((await reread()).document.limits).toEqual({ cpu });
  });
});

describe('creating and deleting', () => {
  const draft = { id: 'edge', hetzner: { enabled: true, apiKey: 'first-key' } };

  test('a new fleet is sent without defaults, and is ready after a minute', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const { fleets } = await opened(STAGING, 'apps');
    const prepared = await fleets.prepareCreate(STAGING, draft, {});
    expect(prepared.request).toMatchObject({ method: 'POST', url: expect.stringMatching(/\/fleets$/) });
    expect(prepared.request.body).toEqual(draft);
    expect(await prepared.send()).toEqual({ id: 'edge' });
    expect((await fleets.read(STAGING, 'edge')).status.state).toBe('pending');
    vi.advanceTimersByTime(60_000);
    expect((await fleets.read(STAGING, 'edge')).status.state).toBe('ready');
  });

  test('a taken name is refused before anything is sent', async () => {
    const { fleets } = await opened(STAGING, 'apps');
    const { issues } = await fleets.prepareCreate(STAGING, { ...draft, id: 'apps' }, {});
    expect(issues).toMatchObject([{ path: '/id', severity: 'error' }]);
  });

  test('a 409 from a new cluster is not blamed on the name', async () => {
    const { fleets } = await opened(STAGING, 'apps');
    await expect((await fleets.prepareCreate(STILL_CREATING, draft, {})).send()).rejects.toMatchObject({
      failure: 'conflict',
      message: expect.stringContaining('still being created'),
    });
  });

  test('a delete says that it removes nodes', async () => {
    const { fleets, current, reread } = await opened(STAGING, 'apps');
    const prepared = await fleets.prepareDelete(current, {});
    expect(prepared.effect).toMatchObject({ impact: 'replaces-nodes', likely: true });
    await prepared.send();
    await expect(reread()).rejects.toMatchObject({ failure: 'not-found' });
  });
});
