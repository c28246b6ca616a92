import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseScope } from '#server/base/access/scopes.ts';
import { Connections } from '../connections/connections.ts';
import { Clusters } from './clusters.ts';

const common = { sandbox: false, kinds: ['pool', 'class'] };
const whole = (connection, ...identifiers) => ({
  ...common,
  connection,
  provider: 'kube',
  name: connection,
  identifiers,
});
const vendors = (connection, parent, name, ...identifiers) => ({
  ...common,
  connection,
  provider: connection,
  parent,
  name,
  identifiers,
});

function clustersOf(parts, configured = [], { unread = [], labels = {} } = {}) {
  const ids = [...new Set([...parts.map(({ connection }) => connection), ...unread])];
  const clusters = new Clusters(
    new Connections(ids.map((id) => ({ id, labels: labels[id], provider: {} }))),
    () =>
      ids.map((connection) => ({
        connection,
        parts: parts.filter((part) => part.connection === connection),
        isUnread: unread.includes(connection),
      })),
  );
  clusters.configure(
    configured.map((each) => ({ labels: {}, ...each, members: each.members.map(parseScope) })),
  );
  return clusters;
}

function at(path) {
  const [connection, kind, parent, id] = path.split('/');
  return { connection, kind, parent, id };
}

const layoutOf = (clusters) =>
  Object.fromEntries(
    clusters.all().map(({ name, parts }) => [name, parts.map(({ connection }) => connection).toSorted()]),
  );

describe('joining', () => {
  it('follows shared identifiers through a third provider, and takes the name of the connection', () => {
    const parts = [
      vendors('cast', '1', 'Shop', 'eks:a'),
      vendors('fleet', '2', 'shop', 'api:b'),
      whole('shop-eu', 'eks:a', 'api:b'),
    ];
    expect(layoutOf(clustersOf(parts))).toEqual({ 'shop-eu': ['cast', 'fleet', 'shop-eu'] });
  });

  it.each([
    ['two Kubernetes connections', whole('a', 'x'), whole('b', 'x')],
    [
      'two clusters that one connection lists',
      vendors('cast', '1', 'a', 'x'),
      vendors('cast', '2', 'b', 'x'),
    ],
    ['a sandbox and a real cluster', { ...vendors('cast', '1', 'a', 'x'), sandbox: true }, whole('b', 'x')],
  ])('keeps apart %s, whatever they share', (_, ...parts) => {
    expect(Object.keys(layoutOf(clustersOf(parts)))).toEqual(['a', 'b']);
  });

  it('brings what is proved into a configured cluster, with its labels', () => {
    const clusters = clustersOf(
      [whole('kube', 'x'), vendors('cast', '1', 'other', 'x')],
      [{ name: 'shop', labels: { env: 'prod' }, members: ['cast/*/1'] }],
      { labels: { kube: { env: 'dev', team: 'a' } } },
    );
    expect(clusters.of(at('kube/pool/-'))).toEqual({ cluster: 'shop', labels: { env: 'prod', team: 'a' } });
  });

  it('lets the configuration part what identifiers would join', () => {
    const configured = [
      { name: 'a', members: ['kube'] },
      { name: 'b', members: ['cast'] },
    ];
    const clusters = clustersOf([whole('kube', 'x'), vendors('cast', '1', 'c', 'x')], configured);
    expect(layoutOf(clusters)).toEqual({ a: ['kube'], b: ['cast'] });
  });

  it('gives a namespace or one resource to another cluster, and leaves the rest', () => {
    const clusters = clustersOf(
      [whole('mgmt')],
      [{ name: 'shop', members: ['mgmt/*/shop', 'mgmt/pool/-/web'] }],
    );
    const names = ['mgmt/class/shop', 'mgmt/pool/-/web', 'mgmt/pool/-/db', 'mgmt/pool/-'].map(
      (path) => clusters.of(at(path)).cluster,
    );
    expect(names).toEqual(['shop', 'shop', 'mgmt', 'mgmt']);
  });
});

describe('names', () => {
  const namesakes = [
    vendors('cast', '1', 'prod'),
    vendors('cast', '2', 'prod'),
    vendors('ocean', 'o-1', 'prod'),
  ];

  it('keeps clusters with one display name apart', () => {
    const clusters = clustersOf(namesakes);
    expect(Object.keys(layoutOf(clusters))).toEqual(['prod (cast, 1)', 'prod (cast, 2)', 'prod (ocean)']);
    expect(clusters.find('prod')).toBeUndefined();
  });

  it('never lets a provider take a name from the configuration', () => {
    expect(layoutOf(clustersOf([whole('prod'), namesakes[0]]))).toEqual({
      prod: ['prod'],
      'prod (cast)': ['cast'],
    });
  });

  it('finds a cluster by the name that it had beside a namesake, or before a join', () => {
    expect(clustersOf([namesakes[0]]).find('prod (cast, 1)').name).toBe('prod');
    expect(clustersOf([whole('kube', 'x'), vendors('cast', '1', 'old', 'x')]).find('old').name).toBe('kube');
  });

  it('gives every part one cluster, and the same name in any order', () => {
    const name = fc.constantFrom('a', 'b', '..', 'a (b)', 'a (b, 1)', '__proto__');
    const part = fc
      .tuple(fc.constantFrom('a', 'b', 'c'), fc.constantFrom('1', '2', '-'), name, fc.subarray(['x', 'y']))
      .map(([connection, parent, title, identifiers]) => vendors(connection, parent, title, ...identifiers));
    const estates = fc.uniqueArray(part, { selector: ({ connection, parent }) => `${connection}/${parent}` });
    fc.assert(
      fc.property(estates, (parts) => {
        const [one, other] = [clustersOf(parts), clustersOf(parts.toReversed())];
        expect(one.all().flatMap((cluster) => cluster.parts)).toHaveLength(parts.length);
        for (const each of parts)
          expect(one.of({ ...each, kind: 'pool' })).toEqual(other.of({ ...each, kind: 'pool' }));
        expect(one.all().map((cluster) => cluster.name)).not.toContain('..');
      }),
      { seed: 7, numRuns: 200 },
    );
  });
});

describe('doubt', () => {
  const prod = { name: 'shop', labels: { env: 'prod' }, members: ['cast/*/1'] };

  it('is there while an unread member could yet bring labels', () => {
    const clusters = clustersOf([whole('kube', 'x')], [prod], { unread: ['cast'] });
    expect(clusters.doubtAbout(at('kube/pool/-'))).toMatch(/has not been read yet/);
    expect(clusters.doubtAbout(at('cast/pool/2'))).toMatch(/has not been read yet/);
  });

  it('is never there for a listed member, or once all is read', () => {
    expect(clustersOf([], [prod], { unread: ['cast'] }).doubtAbout(at('cast/pool/1'))).toBeUndefined();
    expect(
      clustersOf([whole('kube', 'x'), vendors('cast', '1', 'a')], [prod]).doubtAbout(at('kube/pool/-')),
    ).toBeUndefined();
  });
});
