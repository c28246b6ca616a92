import { expect, test } from 'vitest';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { pool, TOY_CREDENTIAL, toyProvider } from '#server/testing/toy-provider.ts';
import { inSlices } from '#server/base/in-slices.ts';
import { ProviderError } from '#providers/kit/errors.ts';

async function listing(options = {}) {
  const gateway = await gatewayForTest(options);
  const list = async (query: Record<string, string>, token?: string) =>
    (await gateway.request('GET', `/api/v1/resources?${new URLSearchParams(query)}`, { token })).body;
  return { gateway, list };
}

const ids = ({ items }) => items.map(({ id }) => id);

test('keys and values are found in any case, and the text is no pattern', async () => {
  const document = JSON.parse(
    '{"size": 128, "tags": {"a/b": "AMI-1.2", "__proto__": "x"}, "zones": ["ami-3"]}',
  );
  const { list } = await listing({
    providers: [toyProvider([pool('east', 'a', { document }), pool('east', 'b')]).provider],
  });
  const matches = async (contains: string) =>
    (await list({ contains })).items.flatMap((item) => item.matches);

  expect(await matches('ami-')).toEqual([
    { path: '/tags/a~1b', value: 'AMI-1.2' },
    { path: '/zones/0', value: 'ami-3' },
  ]);
  expect(await matches('ZONES')).toEqual([{ path: '/zones', value: ['ami-3'] }]);
  expect(await matches('__proto__')).toEqual([{ path: '/tags/__proto__', value: 'x' }]);
  expect(await matches('128')).toEqual([{ path: '/size', value: 128 }]);
  for (const text of ['ami.1', '.*', '(', '0']) expect(await matches(text)).toEqual([]);
  expect((await list({ q: 'ami-' })).total).toBe(0);
});

test('no hidden value, copy of one or mark of one is found, for any role', async () => {
  const [secret, script] = ['secret-0123456789abcdef', 'script-0123456789abcdef'];
  const hidden = (tag: string) => ({
    apiKey: tag + secret,
    userData: tag + script,
    note: `seen ${tag}${secret} ${tag}${script} ${btoa(tag + script)} ${TOY_CREDENTIAL}`,
  });
  const toy = toyProvider([
    pool('east', 'own', { document: hidden('own') }),
    pool('east', 'user', { uses: [{ kind: 'pool', id: 'own' }] }),
    pool('west', 'heir'),
  ]);
  toy.kind.inheritedValues = (parent) => (parent === 'west' ? hidden('parent') : undefined);
  const { gateway, list } = await listing({ providers: [toy.provider] });

  for (const role of ['viewer', 'editor'] as const) {
    const token = await gateway.token({ role });
    const guesses = [
      'secret-0',
      'script-0',
      btoa(`own${script}`).slice(0, 12),
      'credential',
      'hidden',
      'apiKey',
      'userData',
    ];
    for (const text of guesses) {
      expect(await list({ contains: text }, token)).toMatchObject({ total: 0 });
      expect(await list({ search: text, group: 'cluster' }, token)).toMatchObject({ total: 0, groups: [] });
    }
    for (const contains of ['seen', 'note']) {
      const { items } = await list({ contains }, token);
      expect(items).toHaveLength(3);
      expect(JSON.stringify(items.map(({ matches }) => matches))).not.toMatch(/0123456789|credential/);
    }
  }
});

test('a group is found by what it inherits from its Ocean cluster, unless it sets that field itself', async () => {
  const { list } = await listing();
  const groups = (await list({ kind: 'aws-vng' })).items;
  const found = await list({ contains: 'ami-0e45a0001c0de0001' });

  const heirs = groups.filter(({ document }) => !document.imageId && !document.images);
  expect(heirs.length).toBeLessThan(groups.length);
  const resource = { connection: 'spot', kind: 'aws-cluster', parent: '-', id: 'o-e45a0001' };
  expect(ids(found)).toEqual(ids({ items: [resource, ...heirs] }));
  expect(found.items.find(({ kind }) => kind === 'aws-vng').matches).toEqual([
    {
      path: '/imageId',
      value: 'ami-0e45a0001c0de0001',
      inherited: { title: 'Cluster', name: 'eks-data', resource },
    },
  ]);
  expect(found.notSearched).toEqual([]);
});

test('a pool is found through its node class, and a template through its configuration, within the scope alone', async () => {
  const { gateway, list } = await listing();
  for (const [kind, contains] of [
    ['nodepools.karpenter.sh', 'amiSelectorTerms'],
    ['node-template', 'minDiskSize'],
  ]) {
    const [first] = (await list({ kind, contains })).items;
    const { resource } = first.matches[0].inherited;
    expect(resource.kind).not.toBe(kind);

    const token = await gateway.token({ scopes: [`${first.connection}/${kind}`] });
    expect(await list({ contains }, token)).toMatchObject({
      total: 0,
      notSearched: [{ connection: first.connection, kind, inherited: true }],
    });
  }
});

test('the answer names what could not be searched, but nothing outside the scope', async () => {
  const down = toyProvider([pool('east', 'a')], 'down');
  down.beforeAnswer = () => Promise.reject(new ProviderError('not-found', 'No answer.'));
  const up = toyProvider([pool('east', 'b', { uses: [{ kind: 'class', id: 'c' }] })], 'up');
  const { gateway, list } = await listing({ providers: [down.provider, up.provider] });
  const unreadClass = {
    connection: 'up',
    kind: 'pool',
    inherited: true,
    reason: expect.stringContaining('not be read'),
  };

  expect((await list({ contains: 'ami-' })).notSearched).toEqual([
    { connection: 'down', kind: 'pool', reason: 'No answer.' },
    unreadClass,
  ]);
  expect((await list({ contains: 'ami-' }, await gateway.token({ scopes: ['up'] }))).notSearched).toEqual([
    unreadClass,
  ]);
});

test('`search` gives what is named so first, then what holds the text, across pages', async () => {
  const holding = (id: string) => pool('east', id, { document: { team: 'checkout' } });
  const toy = toyProvider([
    holding('a'),
    pool('east', 'other'),
    holding('z'),
    pool('east', 'checkout', { document: {} }),
  ]);
  const { list } = await listing({ providers: [toy.provider] });
  const first = await list({ search: 'checkout', limit: '2' });
  expect([first.total, ids(first)]).toEqual([3, ['checkout', 'a']]);
  expect(ids(await list({ search: 'checkout', cursor: first.nextCursor }))).toEqual(['z']);
  expect((await list({ search: 'a', contains: 'b' })).detail).toContain('cannot be used with "contains"');
});

test('a long scan lets other work run, and stops when its request is gone', async () => {
  const stop = new AbortController();
  setImmediate(() => stop.abort());
  const endless = (function* () {
    for (;;) yield 0;
  })();
  await expect(inSlices(endless, () => {}, stop.signal)).rejects.toThrow('cancelled');
});
