import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Conflict } from './api/writes.ts';
import { diff } from './diff.ts';
import { canonical, isObject, type Json, type JsonObject } from './json.ts';
import { merge } from './merge.ts';
import { childPointer, setAt } from './pointer.ts';
import { documents, pool } from './testing/pool.ts';

const merged = (base: JsonObject, theirs: JsonObject, mine: JsonObject) =>
  merge(pool, { base, theirs, mine });
const takeTheirs = (document: JsonObject, conflicts: Conflict[]) =>
  conflicts.reduce((settled, { path, theirs }) => setAt(settled, path, theirs), document);

describe('merge', () => {
  it('joins changes to different fields and map keys', () => {
    expect(merged({ size: 1 }, { size: 0, labels: { a: '1' } }, { size: 1, labels: { 'b/c': '' } })).toEqual({
      document: { size: 0, labels: { a: '1', 'b/c': '' } },
      conflicts: [],
    });
  });

  it('keeps their new entry when I empty a map', () => {
    const result = merged({ labels: { a: '1' } }, { labels: { a: '1', b: '2' } }, {});
    expect(result).toEqual({ document: { labels: { b: '2' } }, conflicts: [] });
  });

  it('holds mine at a clash, and tells unset from 0', () => {
    expect(merged({ size: 1 }, { size: 0 }, {})).toEqual({
      document: {},
      conflicts: [{ path: '/size', base: 1, theirs: 0 }],
    });
  });

  it('reports a block that one side removed and the other changed as one conflict', () => {
    const { conflicts } = merged({ cloud: { enabled: true } }, { cloud: { enabled: true, region: 'a' } }, {});
    expect(conflicts.map(({ path }) => path)).toEqual(['/cloud']);
  });

  it('ignores the order of a set, and of no other list', () => {
    expect(merged({ zones: ['1', '2'] }, { zones: ['1'] }, { zones: ['2', '1'] }).conflicts).toEqual([]);
    expect(merged({ args: ['1', '2'] }, { args: ['1'] }, { args: ['2', '1'] }).conflicts).toHaveLength(1);
  });

  it('points at a keyed item where it is in the merged list', () => {
    const { conflicts } = merged(
      { users: [{ login: 'ops' }] },
      { users: [{ login: 'root' }, { login: 'ops', shell: 'a' }] },
      { users: [{ login: 'ops', shell: 'b' }] },
    );
    expect(conflicts).toEqual([{ path: '/users/1/shell', theirs: 'a', mine: 'b' }]);
  });

  it('keeps my order with their edit, and reports two different orders', () => {
    const users = (...logins: string[]) => ({ users: logins.map((login) => ({ login })) });
    expect(merged(users('a', 'b'), users('a', 'b', 'c'), users('b', 'a')).document).toEqual(
      users('b', 'c', 'a'),
    );
    expect(merged(users('a', 'b', 'c'), users('c', 'a', 'b'), users('b', 'a', 'c')).conflicts).toHaveLength(
      1,
    );
  });
});

describe('hidden values', () => {
  const opened = { cloud: { enabled: true }, script: 'boot' };
  const stored = { cloud: { enabled: true, apiKey: 'old' }, script: 'boot' };

  it('are kept when left out, replaced when given and cleared by null', () => {
    expect(merged(opened, stored, { cloud: { enabled: false } }).document).toEqual({
      cloud: { enabled: false, apiKey: 'old' },
      script: 'boot',
    });
    const given = { cloud: { enabled: true, apiKey: 'new' }, script: null };
    expect(merged(opened, stored, given)).toEqual({ document: given, conflicts: [] });
  });

  it('go with their block', () => {
    expect(merged(opened, stored, {})).toEqual({ document: { script: 'boot' }, conflicts: [] });
  });

  it('answer a right and a wrong guess in the base alike', () => {
    const guess = (apiKey: string) => merged({ ...opened, cloud: { enabled: true, apiKey } }, stored, opened);
    expect(guess('wrong')).toEqual(guess('old'));
  });

  it("follow their item's key", () => {
    const { document } = merged(
      { users: [{ login: 'a' }, { login: 'b' }] },
      {
        users: [
          { login: 'a', password: 'A' },
          { login: 'b', password: 'B' },
        ],
      },
      { users: [{ login: 'b' }, { login: 'c' }] },
    );
    expect(document).toEqual({ users: [{ login: 'b', password: 'B' }, { login: 'c' }] });
  });

  it("never pass to another item that takes their item's place", () => {
    const before = {
      files: [
        { path: '/a', content: 'A' },
        { path: '/b', content: 'B' },
      ],
    };
    expect(
      merged(before, before, { files: [{ path: '/c' }, { path: '/a', mode: '0600' }] }).document,
    ).toEqual({
      files: [{ path: '/c' }, { path: '/a', mode: '0600', content: 'A' }],
    });
  });

  it('are kept under a sensitive object and in a one-item list', () => {
    const { document } = merged(
      { vault: { url: 'a' }, agent: [{ name: 'a' }] },
      { vault: { url: 'a', token: 'V' }, agent: [{ name: 'a', port: 1, token: 'T' }] },
      { vault: { url: 'b' }, agent: [{ name: 'b' }] },
    );
    expect(document).toEqual({
      vault: { url: 'b', token: 'V' },
      agent: [{ name: 'b', port: 1, token: 'T' }],
    });
  });

  it('clash when both sides edit sensitive text', () => {
    expect(merged({ script: 'a' }, { script: 'b' }, { script: 'c' }).conflicts).toHaveLength(1);
  });
});

/** What a document states, by a path that names keyed items by key. It shares no code with the merge. */
function facts(value: Json, path = ''): [string, string][] {
  if (isObject(value))
    return Object.entries(value).flatMap(([key, item]) => facts(item, childPointer(path, key)));
  if (!Array.isArray(value)) return [[path, canonical(value)]];
  if (path === '/users')
    return value.flatMap((user) => facts(user, `${path}/${canonical((user as JsonObject).login!)}`));
  if (path === '/agent') return value.flatMap((agent) => facts(agent, path));
  return [[path, canonical(path === '/zones' ? (value as string[]).toSorted() : value)]];
}

function expectChangesKept(base: JsonObject, side: JsonObject, result: JsonObject) {
  const [was, is, kept] = [base, side, result].map((document) => new Map(facts(document)));
  for (const path of new Set([...was!.keys(), ...is!.keys()]))
    if (was!.get(path) !== is!.get(path)) expect(kept!.get(path), path).toBe(is!.get(path));
}

describe('for any three documents', () => {
  const edited = (base: JsonObject) =>
    fc.tuple(documents, fc.subarray(Object.keys(base))).map(([other, untouched]) => ({
      ...other,
      ...Object.fromEntries(untouched.map((key) => [key, base[key]!])),
    }));
  const sides = documents.chain((base) => fc.tuple(fc.constant(base), edited(base), edited(base)));
  const forAll = (check: (...sides: [JsonObject, JsonObject, JsonObject]) => void) =>
    fc.assert(
      fc.property(sides, (three) => check(...three)),
      { seed: 20_260_601, numRuns: 2000 },
    );

  it('the result holds every change of mine', () => {
    forAll((base, theirs, mine) => expectChangesKept(base, mine, merged(base, theirs, mine).document));
  });

  it('every change of theirs is in the result or in a conflict', () => {
    forAll((base, theirs, mine) => {
      const { document, conflicts } = merged(base, theirs, mine);
      expectChangesKept(base, theirs, takeTheirs(document, conflicts));
    });
  });

  it('conflicts can be settled in any order', () => {
    forAll((base, theirs, mine) => {
      const { document, conflicts } = merged(base, theirs, mine);
      expect(canonical(takeTheirs(document, conflicts.toReversed()))).toBe(
        canonical(takeTheirs(document, conflicts)),
      );
    });
  });

  it('nothing is invented', () => {
    forAll((base, theirs, mine) => {
      const stated = [...facts(theirs), ...facts(mine)];
      for (const fact of facts(merged(base, theirs, mine).document)) expect(stated).toContainEqual(fact);
    });
  });

  it('a side that changed nothing yields to the other', () => {
    forAll((base, other) => {
      expect(diff(pool, merged(base, base, other).document, other)).toEqual([]);
      expect(merged(base, other, base)).toEqual({ document: other, conflicts: [] });
    });
  });
});
