import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diff, same } from './diff.ts';
import type { JsonObject } from './json.ts';
import { rootNode } from './schema-node.ts';
import { documents, pool } from './testing/pool.ts';

describe('diff', () => {
  it.each([0, false, '', [], {}])('tells %j from unset', (value) => {
    expect(diff(pool, {}, { x: value })).toEqual([{ path: '/x', after: value }]);
    expect(diff(pool, { x: value }, {})).toEqual([{ path: '/x', before: value }]);
  });

  it('treats awkward keys like any other', () => {
    const labels = JSON.parse('{"__proto__":"a","constructor":"b","a.b/c":"c","8080":"d"}');
    expect(diff(pool, { labels: {} }, { labels }).map(({ path }) => path)).toEqual(
      ['8080', '__proto__', 'constructor', 'a.b~1c'].map((key) => `/labels/${key}`),
    );
  });

  it('gives each field of a new block, also inside a one-item list', () => {
    expect(diff(pool, {}, { cloud: { enabled: true, apiKey: 'k' }, agent: [{ port: 0 }] })).toEqual([
      { path: '/cloud/enabled', after: true },
      { path: '/cloud/apiKey', after: 'k' },
      { path: '/agent/0/port', after: 0 },
    ]);
  });

  it('ignores the order of a set only', () => {
    const lists = (...items: string[]) => ({ zones: items, args: items });
    expect(diff(pool, lists('1', '2'), lists('2', '1'))).toEqual([
      { path: '/args', before: ['1', '2'], after: ['2', '1'] },
    ]);
  });

  it('follows items by key, and keeps their secrets apart', () => {
    const before = { users: [{ login: 'a', password: 'A' }, { login: 'b' }] };
    expect(diff(pool, before, { users: [{ login: 'b', shell: 'sh' }] })).toEqual([
      { path: '/users/0', before: { login: 'a' } },
      { path: '/users/0/password', before: 'A' },
      { path: '/users/0/shell', after: 'sh' },
    ]);
  });

  it('shows a reordered list whole, without the secrets that moved with it', () => {
    const users = [{ login: 'a', password: 'A' }, { login: 'b' }];
    expect(diff(pool, { users }, { users: users.toReversed() })).toEqual([
      { path: '/users', before: [{ login: 'a' }, { login: 'b' }], after: [{ login: 'b' }, { login: 'a' }] },
    ]);
  });

  it('does not look into a subtree that both documents share', () => {
    const shared = new Proxy<JsonObject>({}, { ownKeys: () => expect.unreachable() });
    expect(diff(pool, { labels: shared, size: 1 }, { labels: shared, size: 2 })).toHaveLength(1);
  });

  it('is empty exactly when the documents are the same', () => {
    const agrees = fc.property(documents, documents, (a, b) =>
      Object.keys(a).every((key) => {
        const edited = { ...b, [key]: a[key]! };
        return (diff(pool, b, edited).length === 0) === same(rootNode(pool), b, edited);
      }),
    );
    fc.assert(agrees, { seed: 7, numRuns: 1000 });
  });
});
